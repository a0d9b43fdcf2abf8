#pragma once

#include "core/base/result.h"

#include <QtEndian>

#include <string>
#include <string_view>
#include <vector>

namespace cupel {

/// The records that hold values, or say how to read them. The names are those of [MS-XLS].
enum class RecordType : uint16_t {
    Biff2Integer = 0x0002,
    Biff2Number = 0x0003,
    Biff2Label = 0x0004,
    Biff2BoolErr = 0x0005,
    Formula = 0x0006,
    Eof = 0x000a,
    Note = 0x001c,
    Date1904 = 0x0022,
    FilePass = 0x002f,
    Font = 0x0031,
    Continue = 0x003c,
    CodePage = 0x0042,
    ColInfo = 0x007d,
    BoundSheet = 0x0085,
    MulRk = 0x00bd,
    RString = 0x00d6,
    Xf = 0x00e0,
    MergeCells = 0x00e5,
    Sst = 0x00fc,
    LabelSst = 0x00fd,
    RecalcId = 0x01c1,
    Number = 0x0203,
    Label = 0x0204,
    BoolErr = 0x0205,
    Biff3Formula = 0x0206,
    String = 0x0207,
    Row = 0x0208,
    Index = 0x020b,
    Rk = 0x027e,
    Biff4Formula = 0x0406,
    Format = 0x041e,
    Bof = 0x0809,
};

/// From this character of a string on, it has this font.
struct FontRun {
    uint16_t start = 0;
    uint16_t font = 0;
};

/// Reads the fields of one record, on through the Continue records that follow it.
/// A read past the end gives zeros and marks the record, so a caller checks once, after its reads.
class BiffRecord {
public:
    /// The fields of a record that has no continuations, as those of xlsb.
    explicit BiffRecord(std::string_view body = {}) : m_part(body) {}

    /// Takes the record at the front of `stream`, with its continuations.
    static Result<BiffRecord> take(std::string_view& stream);

    RecordType type() const { return m_type; }
    bool isOverrun() const { return m_isOverrun; }
    bool atEnd() const { return m_part.empty() && m_continuations.empty(); }

    /// Fails if a read went past the end.
    Status status() const;

    /// Up to the next continuation.
    size_t bytesLeft() const { return m_part.size(); }

    template <class T>
    T read()
    {
        if (m_part.size() < sizeof(T))
            return qFromLittleEndian<T>(bytes(sizeof(T)).append(sizeof(T), '\0').data());
        m_part.remove_prefix(sizeof(T));
        return qFromLittleEndian<T>(m_part.data() - sizeof(T));
    }

    /// Fewer than `count` if the record is overrun.
    std::string bytes(size_t count);
    void skip(size_t count) { bytes(count); }

    /// A BIFF8 string of `length` UTF-16 units, from its flags on. Its runs are added to `runs`.
    QString unicodeText(size_t length, std::vector<FontRun>* runs = nullptr);

private:
    bool nextPart();

    RecordType m_type = RecordType::Eof;
    std::string_view m_part;
    /// Whole Continue records, headers included.
    std::string_view m_continuations;
    bool m_isOverrun = false;
};

} // namespace cupel
