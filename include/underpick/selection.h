/* The selection: a set of ids, with the four ways in which a click or a box changes one. */
#ifndef UPK_SELECTION_H
#define UPK_SELECTION_H

#include <underpick/status.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum upk_select {
    UPK_SELECT_REPLACE = 0,
    UPK_SELECT_ADD,
    UPK_SELECT_TOGGLE, /* an id that is given twice is toggled twice */
    UPK_SELECT_SUBTRACT
} upk_select;

/* Holds up to 2^28 ids. It keeps its memory, so once it has grown it allocates nothing. */
typedef struct upk_selection upk_selection;

/* `allocator` may be NULL. */
UPK_API upk_status upk_selection_create(const upk_allocator *allocator, upk_selection **selection);
UPK_API void upk_selection_destroy(upk_selection *selection);

/* Replaces the selection with `ids`, or adds, toggles or subtracts them. Its time depends on
 * `count`, and not on how much is selected. UPK_NONE and UPK_BLOCKER are skipped. `ids` may be the
 * selection's own array, or NULL if `count` is 0. Replacing with no ids clears the selection. */
UPK_API upk_status upk_selection_apply(upk_selection *selection, upk_select how, const upk_id *ids,
                                       size_t count);

UPK_API bool upk_selection_has(const upk_selection *selection, upk_id id);
UPK_API size_t upk_selection_count(const upk_selection *selection);

/* The selected ids in the order in which they were added, except that removing one moves the last
 * into its place. The selection owns the array, which is valid until it is next written. */
UPK_API const upk_id *upk_selection_ids(const upk_selection *selection);

#ifdef __cplusplus
}
#endif

#endif
