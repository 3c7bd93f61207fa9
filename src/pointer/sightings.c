#include "pointer/sightings.h"

#include <math.h>

/* The slot that already holds this object in this approach, or else the oldest slot. */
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

static bool hover_counts(const upk_pointer *pointer, const upk_input_step *hover)
{
    return pointer->desc.forgive_time > 0 && !hover->held &&
           hover->input.device != UPK_DEVICE_TOUCH;
}

static upk_sighting sighting_of(const upk_input_step *hover)
{
    return (upk_sighting){.at = hover->input.at,
                          .time = hover->input.time,
                          .device = hover->input.device,
                          .serial = hover->serial,
                          .approach = hover->approach};
}

void upk_sightings_add(upk_pointer *pointer, const upk_input_step *hover, const upk_hit *hit)
{
    if (!hover_counts(pointer, hover))
        return;
    upk_sighting *slot =
        slot_for_sighting(&pointer->tracks[hover->input.cursor], hover->approach, hit->id);
    if (slot->serial <= hover->serial) {
        *slot = sighting_of(hover);
        slot->hit = *hit;
    }
}

static bool leads_up_to(const upk_pointer_desc *desc, const upk_sighting *seen,
                        const upk_input_step *press)
{
    const upk_input *input = &press->input;
    /* Time must have passed, since with a clock that never advances no hover would ever expire. */
    double pause = input->time - seen->time;
    return seen->approach == press->approach && seen->device == input->device && pause > 0 &&
           pause <= desc->forgive_time &&
           hypot(input->at.x - seen->at.x, input->at.y - seen->at.y) <= 2 * desc->slack;
}

bool upk_sightings_pending(const upk_pointer *pointer, const upk_input_step *press)
{
    for (int i = 0; i < UPK_OPEN_HOVERS; i++) {
        const upk_input_step *hover = &pointer->open_hovers[i];
        if (hover->asking != UPK_ASKED || hover->input.cursor != press->input.cursor ||
            !hover_counts(pointer, hover))
            continue;
        upk_sighting awaited = sighting_of(hover);
        if (leads_up_to(&pointer->desc, &awaited, press))
            return true;
    }
    return false;
}

const upk_sighting *upk_sightings_best(const upk_pointer *pointer, const upk_input_step *press)
{
    const upk_sighting *best = NULL;
    for (int i = 0; i < UPK_SIGHTINGS; i++) {
        const upk_sighting *seen = &pointer->tracks[press->input.cursor].sightings[i];
        if (!seen->serial || !leads_up_to(&pointer->desc, seen, press))
            continue;
        if (!best || seen->hit.priority > best->hit.priority ||
            (seen->hit.priority == best->hit.priority && seen->serial > best->serial))
            best = seen;
    }
    return best;
}

/* The sighting loses its id but keeps its priority and time, so that a press does not fall back to
 * an older one. */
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
