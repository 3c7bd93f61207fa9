/* What the fuzz targets share: values read from the input, and rules that every answer obeys. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <underpick/underpick.h>

#include <stdlib.h>
#include <string.h>

#define REQUIRE(fact) ((fact) ? (void)0 : fuzz_fail(#fact, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const char *fact, const char *file, int line);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Between these two, the allocator fails when the input says so. At the end nothing may be held. */
void fuzz_begin(const uint8_t *data, size_t size);
void fuzz_end(void);

extern const upk_allocator fuzz_allocator;
extern upk_result *fuzz_result;

/* Whether to make another call. Past the end of the input, all bytes read as 0. */
bool fuzz_more(void);

/* Values are mostly ordinary, so that calls succeed, and now and then hostile. */
int fuzz_below(int count); /* up to 256 */
bool fuzz_flag(void);
bool fuzz_rarely(void);
int fuzz_enum(int count);
int fuzz_int(void);
double fuzz_number(void);
float fuzz_float(void);
upk_vec2 fuzz_vec2(void);
upk_vec3 fuzz_vec3(void);
upk_irect fuzz_box(void);

/* Changes a few of the floats. */
void fuzz_spoil(float *floats, int count);

/* UPK_NONE, UPK_BLOCKER, or an id that answers may hold from now on. */
upk_id fuzz_id(void);
bool fuzz_was_given(upk_id id);

/* What these point to lasts until the next such call. No more than 64 by 64 pixels show. */
upk_view fuzz_view(bool is_3d);
upk_query fuzz_query(void);

/* A few masks, from hostile descriptors. NULL if there was no memory. */
upk_masks *fuzz_masks(void);

/* `fuzz_result` has no id twice, is in order, and claims no field that is not a number. Each id is
 * one that `exists` allows, and not the one to ignore. */
void fuzz_check(const upk_query *query, upk_status status, bool (*exists)(upk_id id));

/* The ids of `fuzz_result` and their order, as one number. */
uint64_t fuzz_digest(void);

/* Checks the answer, and that seeing through finds all of it again. */
void fuzz_pick(upk_status (*pick)(const upk_query *query), upk_query query,
               bool (*exists)(upk_id id));

#endif
