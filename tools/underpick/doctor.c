#include "doctor.h"

#include "text.h"
#include "vulkan/examine.h"

#include "common/gl.h"
#include "common/headless.h"

typedef struct route_trial {
    const char *method, *route;
    upk_gl_desc desc;
} route_trial;

static const route_trial trials[] = {
    {"pass", "auto", {.method = UPK_GL_PASS}},
    {"pass", "pbo", {.method = UPK_GL_PASS, .route = UPK_GL_ROUTE_PBO}},
    {"pass", "storage", {.method = UPK_GL_PASS, .route = UPK_GL_ROUTE_STORAGE}},
    {"capture", "auto", {.method = UPK_GL_CAPTURE}},
    {"capture", "pbo", {.method = UPK_GL_CAPTURE, .route = UPK_GL_ROUTE_PBO}},
    {"capture", "storage", {.method = UPK_GL_CAPTURE, .route = UPK_GL_ROUTE_STORAGE}},
    {"color", "pbo", {.method = UPK_GL_COLOR, .route = UPK_GL_ROUTE_PBO}},
};

static upk_status examine(upk_gl_desc desc, upk_gl_info *info)
{
    desc.get_proc_address = headless_get_proc_address;
    upk_gl *picker;
    upk_status status = upk_gl_create(&desc, &picker);
    if (status)
        return status;
    *info = *upk_gl_get_info(picker);
    upk_gl_destroy(picker);
    return upk_gl_self_test_wait(&desc, NULL);
}

static const char *route_name(upk_gl_route route)
{
    return route == UPK_GL_ROUTE_STORAGE ? "storage" : "pbo";
}

static const char *json_bool(bool value)
{
    return value ? "true" : "false";
}

static void print_cause(const char *cause)
{
    fputs("\"cause\": ", stdout);
    text_print_json(stdout, cause);
}

static void print_json(const route_trial *trial, upk_status status, upk_gl_info info)
{
    printf("%s{\"method\": \"%s\", \"route\": \"%s\", \"works\": %s, ", trial == trials ? "" : ", ",
           trial->method, trial->route, json_bool(!status));
    if (status) {
        print_cause(upk_status_text(status));
    } else {
        printf("\"uses\": \"%s\", \"points_wait\": %s, \"areas_wait\": %s", route_name(info.route),
               json_bool(info.points_wait), json_bool(info.areas_wait));
    }
    putchar('}');
}

static void print_row(const route_trial *trial, upk_status status, upk_gl_info info)
{
    char route[32];
    if (!status && trial->desc.route == UPK_GL_ROUTE_AUTO)
        snprintf(route, sizeof route, "auto: %s", route_name(info.route));
    else
        snprintf(route, sizeof route, "%s", trial->route);
    printf("%-9s%-15s", trial->method, route);
    if (status)
        printf("no     %s\n", upk_status_text(status));
    else
        printf("yes    %-13s%s\n", info.points_wait ? "yes" : "no", info.areas_wait ? "yes" : "no");
}

static void print_driver(bool json)
{
    static const struct {
        const char *key;
        GLenum name;
    } facts[] = {{"vendor", GL_VENDOR}, {"renderer", GL_RENDERER}, {"version", GL_VERSION}};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
        const char *value = (const char *)glGetString(facts[i].name);
        printf(json ? "\"%s\": " : "%-9s", facts[i].key);
        (json ? text_print_json : text_print)(stdout, value ? value : "");
        fputs(json ? ", " : "\n", stdout);
    }
}

/* The best context that the driver has. */
static const char *open_context(headless *context)
{
    const char *problem = headless_open(context, HEADLESS_GL_CORE);
    static const headless_api lesser[] = {HEADLESS_GLES_3, HEADLESS_GL_LEGACY, HEADLESS_GLES_2};
    for (size_t i = 0; problem && i < sizeof lesser / sizeof *lesser; i++)
        problem = headless_open(context, lesser[i]);
    return problem;
}

static bool examine_gl(bool json)
{
    headless context;
    const char *problem = open_context(&context);
    if (problem && json)
        print_cause(problem);
    if (problem) {
        printf(json ? ", \"routes\": []" : "opengl   does not work: %s\n", problem);
        return false;
    }

    print_driver(json);
    fputs(json ? "\"routes\": [" : "\nmethod   route          works  points wait  areas wait\n",
          stdout);
    bool any = false;
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        upk_gl_info info = {0};
        upk_status status = examine(trials[i].desc, &info);
        (json ? print_json : print_row)(&trials[i], status, info);
        any |= !status;
    }
    fputs(json ? "]" : "", stdout);
    headless_close(&context);
    return any;
}

static bool examine_vulkan(bool json)
{
    vulkan_facts facts = {0};
    failure why;
#ifdef HAVE_VULKAN
    bool works = vulkan_examine(&facts, &why);
#else
    bool works = FAIL(&why, BAD_FILE, "the tool was built without Vulkan");
#endif
    if (!json) {
        fputs("\nvulkan   ", stdout);
        text_print(stdout, *facts.device ? facts.device : "no device");
        printf("\nworks    %s%s\n", works ? "yes" : "no: ", works ? "" : why.text);
        return works;
    }
    fputs(", \"vulkan\": {\"device\": ", stdout);
    text_print_json(stdout, facts.device);
    printf(", \"works\": %s, ", json_bool(works));
    if (works)
        printf("\"primitives\": %s", json_bool(facts.primitives));
    else
        print_cause(why.text);
    putchar('}');
    return works;
}

bool doctor_run(bool json, failure *why)
{
    fputs(json ? "{" : "", stdout);
    bool any = examine_gl(json);
    any |= examine_vulkan(json);
    fputs(json ? "}\n" : "", stdout);
    return any || FAIL(why, BAD_FILE, "no method works on these drivers");
}
