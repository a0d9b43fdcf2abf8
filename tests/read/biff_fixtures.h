#pragma once

#include "core/read/workbook/biff_record.h"
#include "core/read/workbook/xls.h"
#include "tests/read/workbook_fixtures.h"

namespace cupel::test {

constexpr int biff5 = 0x500;
constexpr int biff8 = 0x600;

inline QByteArray record(RecordType type, const QByteArray& body = {})
{
    return words(type, body.size()) + body;
}

inline QByteArray substream(int version, int kind, const QByteArray& records)
{
    return record(RecordType::Bof, words(version, kind, 0, 0)) + records + record(RecordType::Eof);
}

/// The records of a workbook with one sheet. The reader takes them without a container.
inline QByteArray bookOf(const QByteArray& globals, const QByteArray& cells, int version = biff8)
{
    const auto start = [&](qsizetype offset) {
        const QByteArray name = version == biff8 ? words(1) + "S" : "\1S";
        return substream(version, 5, globals + record(RecordType::BoundSheet, words(offset, 0, 0) + name));
    };
    return start(start(0).size()) + substream(version, 0x10, cells);
}

} // namespace cupel::test
