#pragma once

#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

// Projects that use, by chance, all that a pipeline covers.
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

/// With `isUsual`, it has only what SQL reads by itself, or what fillMessily() has shown to the project.
MessyFile messyFile(Dice& dice, bool isUsual);

} // namespace cupel::test
