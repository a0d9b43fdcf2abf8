#include "ui/files/options_form.h"

#include "core/read/formats.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace cupel::ui {
namespace {

/// Not an option itself: its choices are the names of flags.
const QString orientation = QStringLiteral("orientation");

QString valueOf(const QWidget* field)
{
    const auto* box = qobject_cast<const QComboBox*>(field);
    if (!box)
        return static_cast<const QLineEdit*>(field)->text();
    const int index = box->findText(box->currentText());
    return index < 0 ? box->currentText() : box->itemData(index).toString();
}

} // namespace

OptionsForm::OptionsForm() : m_form(new QFormLayout(this)), m_more(new QToolButton)
{
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setVerticalSpacing(5);
    Choices formats;
    for (const QString& name : formatNames())
        formats.emplace_back(name == "fixed" ? tr("fixed width") : name, name);
    Choices encodings;
    for (const char* name : {"windows-1252", "ISO-8859-1", "windows-1250", "windows-1251", "UTF-16LE", "macintosh",
                             "Shift_JIS", "GB18030"})
        encodings.emplace_back(name, name);
    encodings.emplace_back(tr("UTF-8, whatever is remembered"), "UTF-8");
    const QStringList delimited{"delimited"};
    addChoice("format", tr("Format"), formats, {}, false);
    addChoice("encoding", tr("Encoding"), encodings, {"delimited", "fixed", "json", "xml", "html"});
    addChoice("delimiter", tr("Delimiter"),
              {{tr("Comma"), ","},
               {tr("Semicolon"), ";"},
               {tr("Tab"), "tab"},
               {tr("Pipe"), "|"},
               {tr("Space"), "space"},
               {tr("None"), "none"}},
              delimited);
    addChoice("quote", tr("Quote"), {{"\"", "\""}, {"'", "'"}, {tr("None"), "none"}}, delimited);
    addChoice("escape", tr("Escape"), {{"\\", "\\"}, {tr("None"), "none"}}, delimited);
    addText("row-delimiter", tr("Row end"), delimited, tr("Any line end"));
    addText("comment-prefix", tr("Comment prefix"), {"delimited", "fixed"}, tr("None"));
    addChoice("compression", tr("Compression"), {{"deflate", "deflate"}, {"snappy", "snappy"}}, delimited, false);
    addText("collection", tr("Collection"), {"json"});
    addText("root-tag", tr("Root tag"), {"xml"});
    addText("row-tag", tr("Row tag"), {"xml"});
    addText("header-row", tr("Header row"), {}, tr("Automatic; 0 for none"));
    addText("header-rows", tr("Rows in header"), {});
    addText("unit-row", tr("Unit row"), {}, tr("Automatic; 0 for none"));
    addText("range", tr("Range"), {}, tr("All, or as A5:F90"));
    addText("comment-rows", tr("Leave out rows"), {}, tr("As 3,7-9"));
    addChoice(orientation, tr("A record is"), {{tr("A row"), "no-transpose"}, {tr("A column"), "transpose"}}, {},
              false);

    m_more->setObjectName("moreOptions");
    m_more->setText(tr("&More options"));
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_more->setArrowType(Qt::RightArrow);
    m_more->setCheckable(true);
    m_more->setAutoRaise(true);
    m_form->addRow(m_more);
    connect(m_more, &QToolButton::toggled, this, [this](bool isOpen) {
        m_more->setArrowType(isOpen ? Qt::UpArrow : Qt::RightArrow);
        setFormat(m_format);
    });
}

OptionText OptionsForm::options() const
{
    OptionText options;
    for (const Entry& entry : m_entries) {
        const QString value = valueOf(entry.field);
        if (value.isEmpty())
            continue;
        if (entry.option == orientation)
            options[value] = QStringList();
        else
            options[entry.option] = QStringList{value};
    }
    return options;
}

void OptionsForm::setOptions(const OptionText& options)
{
    for (const Entry& entry : m_entries) {
        if (!options.contains(entry.option))
            continue;
        const QString value = options[entry.option].value(0);
        if (auto* box = qobject_cast<QComboBox*>(entry.field); box && box->findData(value) >= 0)
            box->setCurrentIndex(box->findData(value));
        else if (box)
            box->setCurrentText(value);
        else
            static_cast<QLineEdit*>(entry.field)->setText(value);
    }
}

void OptionsForm::clear()
{
    for (const Entry& entry : m_entries)
        if (auto* box = qobject_cast<QComboBox*>(entry.field))
            box->setCurrentIndex(0);
        else
            static_cast<QLineEdit*>(entry.field)->clear();
}

void OptionsForm::setFormat(const QString& format)
{
    static const QStringList usual{"encoding", "delimiter", "header-row", "collection", "row-tag"};
    m_format = format;
    // An option that is set stays in sight, so that it can be unset.
    for (const Entry& entry : m_entries)
        m_form->setRowVisible(entry.field, ((entry.formats.isEmpty() || entry.formats.contains(format)) &&
                                            (m_more->isChecked() || usual.contains(entry.option))) ||
                                               !valueOf(entry.field).isEmpty());
}

void OptionsForm::addChoice(const QString& option, const QString& label, const Choices& choices,
                            const QStringList& formats, bool takesOthers)
{
    auto* box = new QComboBox;
    box->setEditable(takesOthers);
    box->setInsertPolicy(QComboBox::NoInsert);
    if (takesOthers)
        box->setCompleter(nullptr);
    // A byte order mark, or the encoding that is remembered for the vendor, still counts.
    box->addItem(option == "encoding" ? "UTF-8" : tr("Automatic"), QString());
    for (const auto& [text, value] : choices)
        box->addItem(text, value);
    connect(box, &QComboBox::currentTextChanged, this, &OptionsForm::changed);
    add(option, label, box, formats);
}

void OptionsForm::addText(const QString& option, const QString& label, const QStringList& formats, const QString& hint)
{
    auto* line = new QLineEdit;
    line->setPlaceholderText(hint);
    connect(line, &QLineEdit::textChanged, this, &OptionsForm::changed);
    add(option, label, line, formats);
}

void OptionsForm::add(const QString& option, const QString& label, QWidget* field, const QStringList& formats)
{
    field->setObjectName(option);
    m_form->addRow(label, field);
    m_entries.push_back({option, field, formats});
}

} // namespace cupel::ui
