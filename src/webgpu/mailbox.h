/* The *mailbox* is where WebGPU's callbacks leave their results. A callback cannot be cancelled, so
 * the mailbox may outlive the picker and its allocator. It therefore comes from malloc, and is
 * reference counted. */
#ifndef UPK_WEBGPU_MAILBOX_H
#define UPK_WEBGPU_MAILBOX_H

#include <underpick/backend.h>
#include <underpick/webgpu.h>

typedef enum upk_webgpu_stage {
    UPK_WEBGPU_FREE,
    UPK_WEBGPU_RECORDED,
    UPK_WEBGPU_MAPPING,
    UPK_WEBGPU_MAPPED,
    UPK_WEBGPU_REFUSED
} upk_webgpu_stage;

typedef struct upk_webgpu_mailbox {
    int holders;
    unsigned errors;                        /* how many the error scopes have caught */
    upk_webgpu_stage stages[UPK_MAX_SLOTS]; /* of each slot's buffer */
} upk_webgpu_mailbox;

/* NULL if memory ran out. The caller holds the first reference. */
upk_webgpu_mailbox *upk_webgpu_open_mailbox(void);
void upk_webgpu_leave_mailbox(upk_webgpu_mailbox *mailbox);

/* Each of these callbacks holds a reference to the mailbox until it has been called. */
WGPUBufferMapCallbackInfo upk_webgpu_expect_map(upk_webgpu_mailbox *mailbox, int slot);
WGPUPopErrorScopeCallbackInfo upk_webgpu_expect_scope(upk_webgpu_mailbox *mailbox);

#endif
