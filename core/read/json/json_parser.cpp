#include "core/read/json/json_parser.h"

#include "core/base/text.h"
#include "core/read/json/json_scanner.h"
#include "core/read/json/orientation.h"
#include "core/read/text_stream.h"

#include <set>
#include <simdjson.h>

namespace cupel {
namespace {

namespace ondemand = simdjson::ondemand;

bool consumeDigits(std::string_view& text)
{
    const size_t count = std::ranges::find_if_not(text, isDigit) - text.begin();
    text.remove_prefix(count);
    return count > 0;
}

/// simdjson checks a number only by converting it, which refuses those that are long or large.
std::optional<NodeKind> kindOfToken(std::string_view token)
{
    if (token == "null")
        return NodeKind::Null;
    if (token == "true" || token == "false" || token == "NaN" || token == "Infinity" || token == "-Infinity")
        return NodeKind::Literal;
    consume(token, "-");
    if (!consumeDigits(token) || (consume(token, ".") && !consumeDigits(token)))
        return std::nullopt;
    if (consume(token, "e") || consume(token, "E")) {
        consume(token, "+") || consume(token, "-");
        if (!consumeDigits(token))
            return std::nullopt;
    }
    return token.empty() ? std::optional(NodeKind::Number) : std::nullopt;
}

Failure damaged(const QString& cause)
{
    return fail(tr("The JSON is damaged: %1.").arg(cause), tr("Ask the vendor to send it again."));
}

Status statusOf(simdjson::error_code code)
{
    if (code == simdjson::SUCCESS)
        return {};
    if (code == simdjson::MEMALLOC)
        return fail(tr("There is not enough memory for this JSON."), tr("Split it, or ask for it as JSON Lines."));
    if (code == simdjson::STRING_ERROR)
        return damaged(tr("a backslash in a string is not a valid escape"));
    return damaged(tr("a comma, a colon or a key's double quotation marks are missing or out of place"));
}

int64_t lineEndsIn(std::string_view text)
{
    int64_t count = 0;
    for (size_t i = 0; i < text.size(); ++i)
        count += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) ? 1 : 0;
    return count;
}

/// Holds the text of one document at a time, so JSON Lines is never in memory whole.
class JsonParser {
public:
    /// The objects of the branches in `keyed` become arrays of records.
    JsonParser(TextStream& stream, bool isPreview, std::set<BranchId> keyed)
        : m_stream(stream), m_isPreview(isPreview), m_keyed(std::move(keyed))
    {
        m_parsed.hasKeyedRecords = !m_keyed.empty();
    }

    /// What there was when parse() failed.
    const Tree& unfinishedTree() const { return m_parsed.tree; }

    Result<ParsedJson> parse()
    {
        int64_t documents = 0;
        while (!m_parsed.isPartial) {
            CUPEL_ASSIGN(const bool hasDocument, skipToDocument());
            if (!hasDocument)
                break;
            CUPEL_ASSIGN(const size_t size, findDocumentEnd());
            if (m_parsed.isPartial && documents > 0)
                break;
            CUPEL_TRY(addDocument(size));
            advance(size);
            ++documents;
            m_parsed.isPartial |= m_isPreview && m_bytesRead - rest().size() > previewBytes;
        }
        if (documents == 0)
            return fail(tr("The file holds no JSON."), tr("Ask the vendor to send it again."));
        if (documents == 1)
            m_parsed.tree.forgetFirstStep();
        return std::move(m_parsed);
    }

private:
    std::string_view rest() const { return std::string_view(m_text).substr(m_start); }

    void advance(size_t size)
    {
        m_line += lineEndsIn(rest().substr(0, size));
        m_start += size;
    }

    Failure located(Failure failure, size_t offset) const
    {
        failure.value().place = tr("line %1").arg(m_line + lineEndsIn(rest().substr(0, offset)));
        return failure;
    }

    Status readMore()
    {
        m_text.erase(0, std::exchange(m_start, 0));
        const size_t held = m_text.size();
        if (held > limits::wholeFileBytes)
            return fail(tr("The JSON is larger than %1 MiB, which is the limit for its format.")
                            .arg(grouped(limits::wholeFileBytes / limits::mebibyte)),
                        tr("Split it, or ask for it as CSV."));
        CUPEL_TRY(m_stream.readInto(m_text));
        m_bytesRead += m_text.size() - held;
        return {};
    }

    /// Passes what lies between documents in files that were joined or padded: also commas, marks, NUL and Ctrl+Z.
    Result<bool> skipToDocument()
    {
        using namespace std::string_view_literals;
        size_t gap = 0;
        while (true) {
            gap = std::min(rest().size(), rest().find_first_not_of(" \t\r\n,\0\x1a\x1e\xef\xbb\xbf"sv, gap));
            const std::string_view next = rest().substr(gap);
            if (next.starts_with('[') || next.starts_with('{'))
                break;
            const size_t lineSize = std::min(next.size(), next.find_first_of("\r\n"));
            if (lineSize == next.size() && !m_stream.atEnd())
                CUPEL_TRY(readMore());
            else if (next.empty())
                return false;
            else if (startsWithRemark(next))
                gap += lineSize;
            else
                return located(
                    damaged(tr("%1 is outside any object or array").arg(inQuotes(toQString(next.substr(0, lineSize))))),
                    gap);
        }
        advance(gap);
        return true;
    }

    Result<size_t> findDocumentEnd()
    {
        using enum JsonScanner::Outcome;
        JsonScanner scanner;
        while (true) {
            switch (scanner.scan(rest())) {
            case Complete:
                return scanner.position();
            case ControlInString:
                return located(damaged(tr("a string is not closed, or holds a raw tab or line break")),
                               scanner.position());
            case WrongBracket:
                return located(damaged(tr("a bracket does not match the one that is open")), scanner.position());
            case TooDeep:
                return located(
                    fail(tr("The JSON is nested more than %1 levels deep, which is the limit.").arg(limits::depth),
                         tr("Ask for a flatter export.")),
                    scanner.position());
            case NeedsMore:
                break;
            }
            if (m_stream.atEnd())
                return located(damaged(tr("the file ends before what line %1 opens is closed").arg(m_line)),
                               trimmed(rest()).size());
            if (m_isPreview && m_bytesRead > previewBytes) {
                m_parsed.isPartial = true;
                m_text = JsonScanner::closedAtLastComma(rest());
                m_start = 0;
                return m_text.size();
            }
            CUPEL_TRY(readMore());
        }
    }

    Status addDocument(size_t size)
    {
        const size_t padded = size + simdjson::SIMDJSON_PADDING;
        m_text.reserve(std::max(m_text.capacity(), m_start + padded));
        m_parsed.tree.openItem();
        m_parsed.tree.setStep(m_lineStep.arg(m_line).toStdString());
        ondemand::document document;
        ondemand::value value;
        simdjson::error_code code = m_simdjson.iterate(rest().data(), size, padded).get(document);
        if (code == simdjson::SUCCESS)
            code = document.get_value().get(value);
        if (code != simdjson::SUCCESS)
            return located(Failure(statusOf(code).error()), 0);
        Status added = addValue(value);
        if (added)
            return {};
        const char* stop = rest().data() + size;
        std::ignore = document.current_location().get(stop);
        return located(Failure(std::move(added.error())), stop - rest().data());
    }

    /// Fills and closes the tree's open node.
    Status addValue(ondemand::value& value)
    {
        std::string_view token = value.raw_json_token();
        if (token.starts_with('{'))
            return addObject(value);
        if (token.starts_with('['))
            return addArray(value);
        if (token.starts_with('"')) {
            std::string_view text;
            CUPEL_TRY(statusOf(value.get_string().get(text)));
            return m_parsed.tree.close(NodeKind::Text, text);
        }
        token = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
        const std::optional<NodeKind> kind = kindOfToken(token);
        if (!kind)
            return damaged(tr("%1 stands where a value should").arg(inQuotes(toQString(token))));
        return m_parsed.tree.close(*kind, kind == NodeKind::Null ? std::string_view() : token);
    }

    Status addObject(ondemand::value& value)
    {
        ondemand::object object;
        CUPEL_TRY(statusOf(value.get_object().get(object)));
        const bool isKeyed = m_keyed.contains(m_parsed.tree.branchIdOf(m_parsed.tree.openNode()));
        for (auto member : object) {
            ondemand::field field;
            std::string_view key;
            CUPEL_TRY(statusOf(std::move(member).get(field)));
            CUPEL_TRY(statusOf(field.unescaped_key().get(key)));
            if (!isKeyed)
                m_parsed.tree.openMember(key);
            else if (field.value().raw_json_token().starts_with('{'))
                CUPEL_TRY(openKeyedRecord(m_parsed.tree, key));
            else
                return fail(
                    tr("%1 is among records that are keyed by id, and is not one.").arg(inQuotes(toQString(key))),
                    tr("Ask for the records under a key of their own, or as CSV."));
            CUPEL_TRY(addValue(field.value()));
        }
        return m_parsed.tree.close(isKeyed ? NodeKind::Array : NodeKind::Object);
    }

    Status addArray(ondemand::value& value)
    {
        ondemand::array array;
        CUPEL_TRY(statusOf(value.get_array().get(array)));
        for (auto entry : array) {
            ondemand::value item;
            CUPEL_TRY(statusOf(entry.get(item)));
            m_parsed.tree.openItem();
            CUPEL_TRY(addValue(item));
        }
        return m_parsed.tree.close(NodeKind::Array);
    }

    TextStream& m_stream;
    bool m_isPreview;
    std::set<BranchId> m_keyed;
    const QString m_lineStep = tr("line %1, ");
    ondemand::parser m_simdjson;
    ParsedJson m_parsed;
    std::string m_text;
    /// Where the unread text begins, and on which line.
    size_t m_start = 0;
    int64_t m_line = 1;
    size_t m_bytesRead = 0;
};

} // namespace

Result<ParsedJson> parseJson(const StreamOpener& open, const QString& encoding, bool isPreview)
{
    // Each id has paths of its own. Where that makes too many, the file is read again with the ids as values.
    constexpr int mostAttempts = 8;
    std::set<BranchId> keyed;
    for (int attempt = 1;; ++attempt) {
        CUPEL_ASSIGN(ByteStream bytes, open());
        CUPEL_ASSIGN(const auto stream, TextStream::open(bytes, encoding));
        JsonParser parser(*stream, isPreview, keyed);
        Result<ParsedJson> parsed = parser.parse();
        if (parsed || attempt == mostAttempts || !parser.unfinishedTree().hasTooManyBranches())
            return parsed;
        const std::optional<BranchId> largest = largestKeyedBranch(parser.unfinishedTree());
        if (!largest)
            return parsed;
        // Branches are numbered as they appear, so only those up to this one keep their numbers.
        keyed.erase(keyed.upper_bound(*largest), keyed.end());
        keyed.insert(*largest);
    }
}

} // namespace cupel
