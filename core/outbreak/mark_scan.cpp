#include "core/outbreak/mark_scan.h"

#include <bit>

// Highway compiles the rest of this file once for each instruction set, since only the newer ones
// count bits in one step.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/outbreak/mark_scan.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle)

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace contactscope::HWY_NAMESPACE {
namespace {

std::uint64_t withoutLowest(std::int64_t count, std::uint64_t marks)
{
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
    return _pdep_u64(UINT64_MAX << count, marks);
#else
    for (; count > 0; --count) {
        marks &= marks - 1;
    }
    return marks;
#endif
}

template <bool Mutual>
std::int64_t jumpOver(const MarkScan& scan, std::int64_t marksLeft)
{
    const std::uint64_t* const susceptible = scan.susceptible;
    const std::uint64_t* const infectious = scan.infectious;
#pragma GCC unroll 4
    for (const Pair& contact : scan.contacts) {
        std::uint64_t marks =
            (infectious[contact.source] & susceptible[contact.target])
            | (Mutual ? infectious[contact.target] & susceptible[contact.source] : 0);
        marksLeft -= std::popcount(marks);
        while (marksLeft <= 0) [[unlikely]] {
            marks = withoutLowest(std::popcount(marks) + marksLeft - 1, marks);
            marksLeft += static_cast<std::int64_t>(
                scan.land(&contact - scan.contacts.data(), std::countr_zero(marks)));
            marks &= marks - 1;
        }
    }
    return marksLeft;
}

HWY_FLATTEN std::int64_t jumpOnTarget(const MarkScan& scan, std::int64_t marksLeft)
{
    return scan.mutual ? jumpOver<true>(scan, marksLeft) : jumpOver<false>(scan, marksLeft);
}

} // namespace
} // namespace contactscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace contactscope {

HWY_EXPORT(jumpOnTarget);

std::size_t jumpOverMarks(const MarkScan& scan, std::size_t jump)
{
    return HWY_DYNAMIC_DISPATCH(jumpOnTarget)(scan, static_cast<std::int64_t>(jump));
}

} // namespace contactscope
#endif
