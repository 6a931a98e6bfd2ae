#include "tests/support/support.h"

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return contactscope::test::runTests(argc, argv);
}
