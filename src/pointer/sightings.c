#include "pointer/sightings.h"

#include <math.h>

/* The thing's own slot in this approach, or else the oldest. */
static upk_sighting *slot_for_sighting(upk_track *track, uint64_t approach, upk_id id)
{
    upk_sighting *oldest = track->sightings;
    for (int i = 0; i < UPK_SIGHTINGS; i++) {
        upk_sighting *slot = &track->sightings[i];
        if (slot->hit.id == id && slot->approach == approach)
            return slot;
        if (slot->serial < oldest->serial)
            oldest = slot;
    }
    return oldest;
}

void upk_sightings_add(upk_pointer *pointer, const upk_input_step *hover, const upk_hit *hit)
{
    const upk_input *input = &hover->input;
    if (pointer->desc.forgive_time == 0 || hover->held || input->device == UPK_DEVICE_TOUCH)
        return;
    upk_sighting *slot =
        slot_for_sighting(&pointer->tracks[input->cursor], hover->approach, hit->id);
    if (slot->serial <= hover->serial)
        *slot = (upk_sighting){.hit = *hit,
                               .at = input->at,
                               .time = input->time,
                               .device = input->device,
                               .serial = hover->serial,
                               .approach = hover->approach};
}

static bool is_within_limits(const upk_pointer_desc *desc, const upk_sighting *seen,
                             const upk_input *press)
{
    /* On a clock that stands still, nothing would ever grow too old. */
    double pause = press->time - seen->time;
    return seen->device == press->device && pause > 0 && pause <= desc->forgive_time &&
           hypot(press->at.x - seen->at.x, press->at.y - seen->at.y) <= desc->forgive_slack;
}

const upk_sighting *upk_sightings_best(const upk_pointer *pointer, const upk_input_step *press)
{
    const upk_sighting *best = NULL;
    for (int i = 0; i < UPK_SIGHTINGS; i++) {
        const upk_sighting *seen = &pointer->tracks[press->input.cursor].sightings[i];
        if (!seen->serial || seen->approach != press->approach ||
            !is_within_limits(&pointer->desc, seen, &press->input))
            continue;
        if (!best || seen->hit.priority > best->hit.priority ||
            (seen->hit.priority == best->hit.priority && seen->serial > best->serial))
            best = seen;
    }
    return best;
}

/* The sighting keeps its rank without its id, so that a press does not fall to an older one. */
void upk_sightings_forget(upk_pointer *pointer, upk_id id)
{
    if (pointer->desc.forgive_time == 0)
        return;
    for (int cursor = 0; cursor < UPK_MAX_CURSORS; cursor++) {
        for (int i = 0; i < UPK_SIGHTINGS; i++) {
            upk_sighting *seen = &pointer->tracks[cursor].sightings[i];
            if (seen->hit.id == id) {
                seen->hit.id = UPK_NONE;
                seen->forgotten_at = pointer->serial;
            }
        }
    }
}
