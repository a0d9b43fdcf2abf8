// libFuzzer's way in. CUPEL_FUZZ_TARGET names the target, and its seeds are written to the folder CUPEL_FUZZ_CORPUS.
#include "tests/fuzz/targets.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>

using namespace cupel::test;

namespace {

const FuzzTarget* chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    // Never destroyed, so that what the main thread holds through perThread() does not count as a leak.
    [[maybe_unused]] static const auto* const application = new QCoreApplication(*argc, *argv);
    for (const FuzzTarget& target : fuzzTargets())
        if (qgetenv("CUPEL_FUZZ_TARGET") == target.name)
            chosen = &target;
    if (!chosen)
        qFatal("CUPEL_FUZZ_TARGET must name one of the targets in targets.cpp");
    if (const QString corpus = qEnvironmentVariable("CUPEL_FUZZ_CORPUS"); !corpus.isEmpty()) {
        int count = 0;
        for (const QByteArray& seed : seedsOf(*chosen) + findsOf(*chosen))
            if (QFile file(QDir(corpus).filePath("seed-" + QString::number(++count)));
                !file.open(QIODevice::WriteOnly) || file.write(seed) != seed.size())
                qFatal("Cannot write to %s", qPrintable(corpus));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    chosen->run(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)));
    return 0;
}
