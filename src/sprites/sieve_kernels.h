/* The SIMD kernels of sieve.c, which test a box in each byte lane. */

/* By how many cells each box misses the query on one axis: 0 if they may overlap. */
static UPK_INLINE upk_ints UPK_KERNEL(sieve_gaps)(const upk_sieve_axis *axis, size_t box,
                                                  sieve_run run)
{
    upk_ints past = upk_u8_sub(upk_u8_splat(run.last), upk_ints_load(axis->first + box));
    return upk_u8_sub_saturated(upk_u8_sub_saturated(past, upk_u8_splat(run.more)),
                                upk_ints_load(axis->more + box));
}

static uint64_t UPK_KERNEL(sieve_pass)(const upk_sieve *sieve, sieve_run x, sieve_run y)
{
    uint64_t groups = 0;
    for (size_t box = 0; box < UPK_SIEVE_BOXES; box += sizeof(upk_ints)) {
        uint32_t passes = upk_u8_zero_bits(upk_ints_or(UPK_KERNEL(sieve_gaps)(&sieve->x, box, x),
                                                       UPK_KERNEL(sieve_gaps)(&sieve->y, box, y)));
        /* A vector covers one group of 16 boxes, or two. */
        if (passes)
            groups |= (uint64_t)(((passes & 0xFFFF) != 0) | (passes >> 16 != 0) << 1)
                      << box / UPK_LANES;
    }
    return groups;
}
