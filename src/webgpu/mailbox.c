/* The callbacks for buffer maps and error scopes, which write to the mailbox. */
#include "webgpu/mailbox.h"

#include "base/memory.h"

upk_webgpu_mailbox *upk_webgpu_open_mailbox(void)
{
    upk_webgpu_mailbox *mailbox = upk_allocate(NULL, sizeof *mailbox);
    if (mailbox)
        mailbox->holders = 1;
    return mailbox;
}

void upk_webgpu_leave_mailbox(upk_webgpu_mailbox *mailbox)
{
    if (mailbox && --mailbox->holders == 0)
        upk_release(NULL, mailbox, sizeof *mailbox);
}

static void deliver_map(WGPUMapAsyncStatus status, WGPUStringView message, void *mailbox,
                        void *stage)
{
    (void)message;
    *(upk_webgpu_stage *)stage =
        status == WGPUMapAsyncStatus_Success ? UPK_WEBGPU_MAPPED : UPK_WEBGPU_REFUSED;
    upk_webgpu_leave_mailbox(mailbox);
}

WGPUBufferMapCallbackInfo upk_webgpu_expect_map(upk_webgpu_mailbox *mailbox, int slot)
{
    mailbox->holders++;
    mailbox->stages[slot] = UPK_WEBGPU_MAPPING;
    return (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowProcessEvents,
                                       .callback = deliver_map,
                                       .userdata1 = mailbox,
                                       .userdata2 = &mailbox->stages[slot]};
}

static void deliver_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type,
                          WGPUStringView message, void *mailbox, void *unused)
{
    (void)message, (void)unused;
    if (status == WGPUPopErrorScopeStatus_Success && type != WGPUErrorType_NoError)
        ((upk_webgpu_mailbox *)mailbox)->errors++;
    upk_webgpu_leave_mailbox(mailbox);
}

WGPUPopErrorScopeCallbackInfo upk_webgpu_expect_scope(upk_webgpu_mailbox *mailbox)
{
    mailbox->holders++;
    return (WGPUPopErrorScopeCallbackInfo){.mode = WGPUCallbackMode_AllowProcessEvents,
                                           .callback = deliver_scope,
                                           .userdata1 = mailbox};
}
