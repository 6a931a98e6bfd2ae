#include "core/import/layout/column_candidates.h"

namespace contactscope {

bool outdoes(const PeopleCandidate& best, const PeopleCandidate& rival)
{
    const PeopleSigns& own = best.signs;
    const PeopleSigns& other = rival.signs;
    const TimeSigns& ownTime = best.time().signs;
    const TimeSigns& otherTime = rival.time().signs;
    if (rival.absurd || (own.alike && !other.alike && !other.sharesLabels())) {
        return true;
    }
    if (best.oneCounts) {
        return false;
    }
    if (best.isSortedList() && !otherTime.inOrder && !otherTime.isClock) {
        return true;
    }
    if (other.oneIsConstant && !own.oneIsConstant) {
        return own.sharesLabels() || (best.isWellKnown() && !ownTime.constant);
    }
    // Times and labels can coincide by chance, so a little sharing does not outweigh a better time.
    const bool rivalHasBetterTime =
        (otherTime.stepped && !ownTime.stepped) || (otherTime.inOrder && !ownTime.inOrder);
    const bool seldomSelf = 20 * own.selfContacts <= own.rows + 19;
    if (own.sharesLabels() && seldomSelf && (!rivalHasBetterTime || own.sharing >= 0.3)
        && (own.sharing >= 2 * other.sharing
            || (own.few && !other.few && own.sharing >= other.sharing))) {
        return true;
    }
    if (own.sharing >= other.sharing / 2 && own.sharesLabels() && other.selfContacts >= 2
        && 5 * own.selfContacts <= other.selfContacts) {
        return true;
    }
    const bool hasBetterTime =
        (ownTime.stepped && !otherTime.stepped) || (ownTime.isClock && !otherTime.isClock);
    const bool peopleAreNoWorse = other.sharing < 0.3 || own.sharing >= other.sharing / 2;
    return best.isWellKnown() && peopleAreNoWorse
           && (hasBetterTime
               || (own.selfContacts == 0 && !rival.sideBySide() && !other.sharesLabels()
                   && best.time().column == rival.time().column));
}

bool outdoes(const TimeCandidate& best, const TimeCandidate& rival)
{
    if (rival.column == best.end || !rival.isSound()) {
        return true;
    }
    if (rival.signs.isClock) {
        return false;
    }
    if (best.signs.isClock) {
        return !rival.signs.inOrder || (best.signs.inOrder && !rival.signs.stepped);
    }
    return best.signs.inOrder ? !rival.signs.inOrder || (best.signs.stepped && !rival.signs.stepped)
                              : best.hasEndBeside() && !rival.signs.inOrder;
}

} // namespace contactscope
