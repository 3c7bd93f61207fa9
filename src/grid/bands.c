/* Descends the min-max pyramid of heights.h. */
#include "grid/bands.h"

/* Visits `lines`, which are all in one band. It skips those that no height in `relief` can lift
 * into range. */
static bool visit_band(const upk_band_search *search, int level, upk_run lines, upk_relief relief)
{
    upk_run near = upk_axis_anchors(&search->grid->lattice.y, search->top + relief.low,
                                    search->bottom + relief.high);
    lines = (upk_run){UPK_MAX(lines.first, near.first), UPK_MIN(lines.last, near.last)};
    if (level == 0 || relief.low == relief.high || lines.last - lines.first < search->few_lines)
        return search->visit(search->context, lines);
    /* Skips the levels whose bands are far taller than the range of lines, since they would rule
     * out nothing more than their parts do. */
    while (level > 1 && lines.last - lines.first < 1 << 4 * (level - 1))
        level--;
    while (lines.first <= lines.last) {
        int start = upk_band_start(level - 1, lines.last);
        if (!visit_band(
                search, level - 1, (upk_run){UPK_MAX(start, lines.first), lines.last},
                upk_heights_relief(&search->grid->heights, level - 1, search->across, start)))
            return false;
        lines.last = start - 1;
    }
    return true;
}

void upk_search_bands(const upk_band_search *search)
{
    visit_band(search, UPK_BAND_LEVELS, search->grid->lattice.y.used, search->grid->heights.whole);
}
