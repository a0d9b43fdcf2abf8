#pragma once

#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

// Projects that use, by chance, all that a catalog can say.
namespace cupel::test {

/// With columns, mappings, rules and files.
void fillMessily(Sandbox& box, Dice& dice);
void decideMessily(Sandbox& box, Dice& dice);

struct MessyFile {
    QString vendor;
    QByteArray bytes;
    QString options;
    QString receivedAt;
};

MessyFile messyFile(Dice& dice);

} // namespace cupel::test
