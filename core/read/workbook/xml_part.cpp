#include "core/read/workbook/xml_part.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <vector>

namespace cupel {
namespace {

class Visit : public XmlHandler {
public:
    explicit Visit(const ElementVisitor& visit) : m_visit(visit) {}

    Status begin(std::string_view name, const XmlAttributes& attributes) override
    {
        m_visit(localName(name), m_path.back(), attributes);
        m_path.emplace_back(localName(name));
        return {};
    }

    Status end(std::string_view) override
    {
        m_path.pop_back();
        return {};
    }

    Status text(std::string_view) override { return {}; }

private:
    const ElementVisitor& m_visit;
    std::vector<std::string> m_path{""};
};

} // namespace

Status parsePart(const StreamOpener& open, XmlHandler& handler)
{
    CUPEL_ASSIGN(ByteStream bytes, open());
    return parseXml(bytes, handler);
}

Status visitElements(const StreamOpener& open, const ElementVisitor& visit)
{
    Visit handler(visit);
    return parsePart(open, handler);
}

bool isNoHeight(std::optional<std::string_view> points)
{
    return points == "0" || (points && points->starts_with("0.") && points->find_first_of("eE") == points->npos);
}

Status appendCellText(std::string& text, std::string_view piece)
{
    if (text.size() + piece.size() > limits::cellBytes)
        return fail(tr("A cell holds more than %1 MiB, which is the limit.").arg(limits::cellBytes / limits::mebibyte),
                    tr("Ask the vendor for the table without it."));
    text += piece;
    return {};
}

} // namespace cupel
