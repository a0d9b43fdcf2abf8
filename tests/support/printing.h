#pragma once

#include "tests/support/grids.h"
#include <QByteArray>
#include <QRegularExpression>

namespace cupel::test {

/// Writes a PDF in Helvetica. Places are in points from the top left, and `y` is a baseline.
class Printer {
public:
    /// `turned` prints the page's content on its side, and `rotation` asks the viewer to turn it.
    Printer& page(bool isTurned = false, int rotation = 0)
    {
        m_pages.push_back({isTurned ? "0 1 -1 0 792 0 cm\n" : "", rotation});
        return *this;
    }

    Printer& raw(const QString& operators)
    {
        m_pages.back().first += operators.toLatin1() + '\n';
        return *this;
    }

    /// `^` raises the rest of the text in small print.
    Printer& text(double x, double y, QString words, double size = 9)
    {
        words.replace('(', "\\(")
            .replace(')', "\\)")
            .replace('^', QString(") Tj /F %1 Tf %2 Ts (").arg(size * 0.65).arg(size * 0.35));
        return raw(QString("BT /F %1 Tf 0 Ts %2 %3 Td (").arg(size).arg(x).arg(792 - y) + words + ") Tj ET");
    }

    Printer& rule(double x1, double y1, double x2, double y2)
    {
        return raw(QString("0.5 w %1 %2 m %3 %4 l S").arg(x1).arg(792 - y1).arg(x2).arg(792 - y2));
    }
    Printer& picture()
    {
        return raw("q 600 0 0 780 5 5 cm BI /W 60 /H 78 /BPC 8 /CS /G /F /AHx ID " +
                   QString(qsizetype{60} * 78 * 2, 'E') + "> EI Q");
    }

    struct Style {
        bool hasLevelRules = false;
        bool hasUprightRules = false;
        bool alignsNumbersRight = false;
        double padding = 3;
    };

    /// `edges` has one more than there are columns. A cell's lines are split by `\n`. Returns the y of its foot.
    double table(double top, const std::vector<double>& edges, const Cells& cells, Style style)
    {
        constexpr double pitch = 10.5;
        double y = top;
        for (const QStringList& row : cells) {
            if (style.hasLevelRules)
                rule(edges.front(), y, edges.back(), y);
            qsizetype height = 1;
            for (int column = 0; column < row.size(); ++column) {
                const QStringList lines = row[column].split('\n');
                height = std::max(height, lines.size());
                const bool isRight =
                    style.alignsNumbersRight && row[column].contains(QRegularExpression(R"(^[\d.]+$)"));
                const auto width =
                    static_cast<double>(5 * row[column].size()) - 2.5 * static_cast<double>(row[column].count('.'));
                for (int line = 0; line < lines.size(); ++line)
                    text(isRight ? edges[column + 1] - 12 - width : edges[column] + 3,
                         y + style.padding / 2 + 8 + line * pitch, lines[line]);
            }
            y += static_cast<double>(height) * pitch + style.padding;
        }
        if (style.hasLevelRules)
            rule(edges.front(), y, edges.back(), y);
        for (const double x : style.hasUprightRules ? edges : std::vector<double>())
            rule(x, top, x, y);
        return y;
    }

    QByteArray bytes(const QByteArray& trailer = {}) const
    {
        QByteArrayList objects{"<< /Type /Catalog /Pages 2 0 R >>",
                               {},
                               "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding << /BaseEncoding "
                               "/WinAnsiEncoding /Differences [1 /uniFFFD] >> >>"};
        QByteArray kids;
        for (const auto& [content, rotation] : m_pages) {
            objects << "<< /Length " + QByteArray::number(content.size()) + " >>\nstream\n" + content + "endstream";
            objects << "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 " +
                           QByteArray(content.startsWith("0 1 -1") ? "792 612" : "612 792") + "] /Rotate " +
                           QByteArray::number(rotation) + " /Resources << /Font << /F 3 0 R >> >> /Contents " +
                           QByteArray::number(objects.size()) + " 0 R >>";
            kids += QByteArray::number(objects.size()) + " 0 R ";
        }
        objects[1] = "<< /Type /Pages /Count " + QByteArray::number(m_pages.size()) + " /Kids [" + kids + "] >>";
        QByteArray file = "%PDF-1.4\n";
        QByteArray index = "xref\n0 " + QByteArray::number(objects.size() + 1) + "\n0000000000 65535 f \n";
        for (int number = 1; number <= objects.size(); ++number) {
            index += QByteArray::number(file.size()).rightJustified(10, '0') + " 00000 n \n";
            file += QByteArray::number(number) + " 0 obj\n" + objects[number - 1] + "\nendobj\n";
        }
        return file + index + "trailer\n<< /Size " + QByteArray::number(objects.size() + 1) + " /Root 1 0 R " +
               trailer + ">>\nstartxref\n" + QByteArray::number(file.size()) + "\n%%EOF\n";
    }

private:
    std::vector<std::pair<QByteArray, int>> m_pages;
};

/// A laboratory's report: a summary, a page for each sample, and a blank. The nth sample has n.5 of zinc.
inline Printer labReport(const QStringList& samples, int covers = 0)
{
    Printer out;
    const std::vector<double> edges{50, 180, 260, 330, 400};
    const QStringList header{"Analyte", "Result", "Units", "RL"};
    int number = 0;
    const auto start = [&](const QString& title) {
        out.page()
            .text(50, 60, title, 14)
            .text(50, 760, "Alder Laboratories")
            .text(300, 760, "Accredited 4021")
            .text(500, 760, QString("Page %1").arg(++number));
    };
    for (int cover = 0; cover < covers; ++cover)
        start("Certificate of analysis");
    for (const QString title : {"Detection Summary", "Results"})
        for (int i = 0; i < (title == "Results" ? samples.size() : 1); ++i) {
            start(title);
            out.text(50, 100, "Sample ID: " + samples[i])
                .text(300, 100, "Collected:")
                .text(360, 100, QString("2025-03-1%1").arg(i));
            out.text(50, 112, "Matrix: Water").text(300, 112, "Sampler").text(360, 112, "Crew");
            const double foot = out.table(
                140, edges,
                {header, {"Zinc", QString("%1.5").arg(i + 1), "ug/L", "0.5"}, {"Lead", "0.2 U", "ug/L", "0.2"}}, {});
            out.text(50, foot + 24, QString("Batch: B%1").arg(i + 7));
        }
    start("Method Blank");
    out.text(50, 100, "Blank ID: MB-1")
        .table(140, edges, {header, {"Zinc", "0.5 U", "ug/L", "0.5"}, {"Lead", "0.2 U", "ug/L", "0.2"}}, {});
    return out;
}

} // namespace cupel::test
