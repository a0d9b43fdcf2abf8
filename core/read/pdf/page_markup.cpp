#include "core/read/pdf/page_markup.h"
#include "core/base/text.h"
#include "core/read/xml_parser.h"
#include <array>
#include <fast_float/fast_float.h>
#include <map>

namespace cupel::pdf {
namespace {

/// Takes the next number of `text`, passing over what stands before it.
double takeNumber(std::string_view& text)
{
    text.remove_prefix(std::min(text.size(), text.find_first_of("-0123456789")));
    double number = 0;
    const char* end = fast_float::from_chars(text.data(), text.data() + text.size(), number).ptr;
    text.remove_prefix(std::min<size_t>(text.size(), std::max<ptrdiff_t>(1, end - text.data())));
    return number;
}

QPointF takePoint(std::string_view& text)
{
    const double x = takeNumber(text);
    return {x, takeNumber(text)};
}

struct Matrix {
    QPointF x{1, 0};
    QPointF y{0, 1};
    QPointF shift;

    QPointF map(QPointF point) const { return x * point.x() + y * point.y() + shift; }
    Matrix after(const Matrix& inner) const { return {map(inner.x) - shift, map(inner.y) - shift, map(inner.shift)}; }
};

/// A run of a path, from one move to the next.
struct Outline {
    std::vector<QPointF> corners;
    /// For each corner, whether a straight line leads to it.
    std::vector<bool> isStraight;

    QRectF bounds() const
    {
        const auto [left, right] = std::ranges::minmax(corners, {}, &QPointF::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &QPointF::y);
        return {QPointF(left.x(), top.y()), QPointF(right.x(), bottom.y())};
    }
};

/// Cairo writes only the absolute commands M, L, C and Z.
std::vector<Outline> outlinesOf(std::string_view path, const Matrix& matrix)
{
    std::vector<Outline> outlines;
    for (size_t at = 0; (at = path.find_first_of("MLCZ")) != std::string_view::npos;) {
        const char command = path[at];
        path.remove_prefix(at + 1);
        if (command == 'M' || outlines.empty())
            outlines.emplace_back();
        Outline& outline = outlines.back();
        for (int skipped = 0; command == 'C' && skipped < 2; ++skipped)
            takePoint(path);
        outline.corners.push_back(command == 'Z' && !outline.corners.empty() ? outline.corners.front()
                                                                             : matrix.map(takePoint(path)));
        outline.isStraight.push_back(command == 'L' || command == 'Z');
    }
    return outlines;
}

class DrawingReader : public XmlHandler {
public:
    explicit DrawingReader(std::span<PrintedPage> pages) : m_pages(pages) {}

    Status begin(std::string_view name, const XmlAttributes& attributes) override
    {
        Matrix matrix = m_matrices.back();
        if (std::optional<std::string_view> text = attributes.find("transform"); text && text->starts_with("matrix"))
            matrix = matrix.after({takePoint(*text), takePoint(*text), takePoint(*text)});
        m_matrices.push_back(matrix);
        m_definitions += name == "defs" ? 1 : 0;
        if (m_definitions > 0)
            define(name, attributes);
        else if (m_page < m_pages.size() && name == "path")
            addPath(attributes);
        else if (m_page < m_pages.size() && name == "use")
            addLetter(attributes);
        return {};
    }

    Status end(std::string_view name) override
    {
        m_matrices.pop_back();
        m_definitions -= name == "defs" ? 1 : 0;
        m_page += name == "page" ? 1 : 0;
        m_glyph.clear();
        return {};
    }

    Status text(std::string_view /*piece*/) override { return {}; }

private:
    static constexpr double thickest = 3.2;
    static constexpr double largestLetter = 16;

    void define(std::string_view name, const XmlAttributes& attributes)
    {
        if (const std::string_view id = attributes.find("id").value_or(""); id.starts_with("glyph"))
            m_glyph = '#' + std::string(id);
        if (name != "path" || m_glyph.empty())
            return;
        QRectF bounds;
        for (const Outline& outline : outlinesOf(attributes.find("d").value_or(""), {}))
            bounds |= outline.bounds();
        if (!bounds.isEmpty() && std::max(bounds.width(), bounds.height()) < largestLetter)
            m_middles[m_glyph] = bounds.center();
    }

    void addLetter(const XmlAttributes& attributes)
    {
        std::string_view x = attributes.find("x").value_or("");
        std::string_view y = attributes.find("y").value_or("");
        if (const auto middle = m_middles.find(attributes.find("href").value_or("")); middle != m_middles.end())
            m_pages[m_page].letters.push_back(
                m_matrices.back().map(middle->second + QPointF(takeNumber(x), takeNumber(y))));
    }

    /// A rule is a straight stroke, or a shape so thin that it looks like one.
    void addPath(const XmlAttributes& attributes)
    {
        const bool isStroked = attributes.find("stroke-width") ||
                               attributes.find("style").value_or("").find("stroke-width") != std::string_view::npos;
        for (const Outline& outline : outlinesOf(attributes.find("d").value_or(""), m_matrices.back())) {
            if (!isStroked)
                addRule(outline.bounds(), thickest);
            for (size_t i = 1; isStroked && i < outline.corners.size(); ++i)
                if (outline.isStraight[i])
                    addRule(QRectF(outline.corners[i - 1], outline.corners[i]).normalized(), 1);
        }
    }

    void addRule(const QRectF& box, double thickness)
    {
        if (box.height() <= thickness && box.width() > 2 * box.height() + 0.2)
            m_pages[m_page].level.push_back({box.center().y(), acrossOf(box)});
        else if (box.width() <= thickness && box.height() > 2 * box.width() + 0.2)
            m_pages[m_page].upright.push_back({box.center().x(), {box.top(), box.bottom()}});
    }

    std::span<PrintedPage> m_pages;
    size_t m_page = 0;
    std::vector<Matrix> m_matrices{1};
    int m_definitions = 0;
    std::string m_glyph;
    std::map<std::string, QPointF, std::less<>> m_middles;
};

} // namespace

void readWords(const QByteArray& markup, std::span<PrintedPage> pages)
{
    // It is not always XML: a word that cannot be decoded has control characters. But each word is on a line of its
    // own.
    size_t page = 0;
    for (const QByteArray& bytes : markup.mid(markup.lastIndexOf("<doc>")).split('\n')) {
        std::string_view line = trimmed(bytesIn(bytes));
        page += line == "</page>" ? 1 : 0;
        if (page >= pages.size() || !consume(line, "<word "))
            continue;
        const QPointF corner = takePoint(line);
        const QRectF box = QRectF(corner, takePoint(line)).normalized();
        consume(line, "\">");
        QString text = toQString(line.substr(0, line.rfind("</word>")));
        if (text.contains('&'))
            text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&apos;", "'")
                .replace("&amp;", "&");
        if (!text.trimmed().isEmpty() && box.height() > 0)
            pages[page].words.push_back({box, text.trimmed(), box.height()});
    }
}

Status readDrawings(const QByteArray& svg, std::span<PrintedPage> pages)
{
    DrawingReader reader(pages);
    ByteStream stream = streamBytes(svg);
    return parseXml(stream, reader);
}

} // namespace cupel::pdf
