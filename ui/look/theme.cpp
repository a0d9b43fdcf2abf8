#include "ui/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>

#include <array>

namespace cupel::ui {
namespace {

bool isDarkNow = false;

// In the order of Tone.
constexpr std::array<QRgb, 10> lightTones{0x1c2330, 0x5d6879, 0x1f63c6, 0xffffff, 0x1b7a46,
                                          0x9a5b00, 0xc0302b, 0xd9dee6, 0xf4f6f9, 0xffffff};
constexpr std::array<QRgb, 10> darkTones{0xe4e8ef, 0x9aa5b5, 0x6ca6ff, 0x0e1624, 0x5fce8f,
                                         0xf0b54d, 0xff8079, 0x39414e, 0x23282f, 0x1a1e24};

constexpr const char* styleSheet = R"(
QToolBar { background: @panel; border: 0; border-bottom: 1px solid @line; padding: 3px 6px; spacing: 4px; }
QToolButton { padding: 4px 7px; border: 1px solid transparent; border-radius: 5px; }
QToolButton:hover, QToolButton:checked { background: @wash; }
QToolButton:focus { border-color: @accent; }
QToolButton::menu-indicator { image: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QPushButton { padding: 5px 14px; border: 1px solid @line; border-radius: 5px; background: @base; }
QPushButton:hover, QPushButton:focus { border-color: @accent; }
QPushButton:disabled { color: @muted; background: @panel; }
QPushButton:default:enabled, *[primary="true"]:enabled { background: @accent; border-color: @accent; color: @onaccent; }
QPushButton:default:focus, *[primary="true"]:focus { border-color: @text; }
QPushButton[dropZone="true"] { border: 1px dashed @muted; background: transparent; padding: 4px 10px; }
QPushButton[dropZone="true"]:checked, QPushButton[dropZone="true"]:focus { border: 1px solid @accent; background: @wash; }
QLineEdit { padding: 3px 5px; border: 1px solid @line; border-radius: 5px; background: @base; }
QLineEdit:focus { border-color: @accent; }
QComboBox QLineEdit, QAbstractSpinBox QLineEdit { border: 0; padding: 0; }
QListWidget, QTreeWidget, QTableView, QPlainTextEdit { border: 1px solid @line; }
QTreeWidget::item { padding: 3px 0; }
QTableView { gridline-color: @grid; }
QTableView#frozenColumns { border: 0; border-right: 1px solid gray; }
QTableView::item { padding: 0 3px; }
QHeaderView::section { background: @panel; color: @muted; border: 0; border-right: 1px solid @line; border-bottom: 1px solid @line; padding: 3px 6px; }
QTableCornerButton::section { background: @panel; border: 0; border-right: 1px solid @line; border-bottom: 1px solid @line; }
QTabWidget::pane { border: 0; border-top: 1px solid @line; }
QTabBar::tab { padding: 6px 14px; color: @muted; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:focus { background: @wash; }
QTabBar QToolButton { padding: 0; background: @wash; }
QScrollBar { background: @base; border: 0; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: @line; border-radius: 4px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; border: 1px solid @muted; border-radius: 2px; background: @base; }
QSplitter::handle { background: @line; }
QStatusBar { border-top: 1px solid @line; }
QStatusBar::item { border: 0; }
QLabel[tone="muted"] { color: @muted; }
QLabel[tone="good"] { color: @good; }
QLabel[tone="warning"] { color: @warning; }
QLabel[tone="fatal"] { color: @fatal; }
)";

class TonedIcon : public QIconEngine {
public:
    TonedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine* clone() const override { return new TonedIcon(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QString colour = colourOf(mode == QIcon::Disabled ? Tone::Muted : m_tone).name();
        const QString key = m_name + colour + QString::number(size.width()) + '/' + QString::number(mode);
        QPixmap image;
        if (!QPixmapCache::find(key, &image)) {
            image = QPixmap(":/icons/" + m_name + ".png").scaled(size, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            QColor ink(colour);
            ink.setAlphaF(mode == QIcon::Disabled ? 0.5F : 1);
            QPainter painter(&image);
            painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
            // The logo has colours of its own.
            if (m_name != "cupel")
                painter.fillRect(image.rect(), ink);
            painter.end();
            QPixmapCache::insert(key, image);
        }
        return image;
    }

private:
    QString m_name;
    Tone m_tone;
};

QColor blend(const QColor& over, const QColor& under, float share)
{
    const auto mix = [share](float a, float b) { return a * share + b * (1 - share); };
    return QColor::fromRgbF(mix(over.redF(), under.redF()), mix(over.greenF(), under.greenF()),
                            mix(over.blueF(), under.blueF()));
}

} // namespace

void applyTheme(bool isDark)
{
    isDarkNow = isDark;
    QApplication::setStyle("Fusion");
    // Cupel has icons of its own. A search of the desktop's themes holds the window up for a fifth of a second.
    QIcon::setThemeSearchPaths({":/icons"});
    QPalette palette(colourOf(Tone::Panel), colourOf(Tone::Panel));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                                           QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colourOf(Tone::Text));
        palette.setColor(QPalette::Disabled, role, blend(colourOf(Tone::Muted), colourOf(Tone::Panel), 0.7F));
    }
    palette.setColor(QPalette::Base, colourOf(Tone::Base));
    palette.setColor(QPalette::ToolTipBase, colourOf(Tone::Base));
    palette.setColor(QPalette::Highlight, blend(colourOf(Tone::Accent), colourOf(Tone::Base), 0.3F));
    palette.setColor(QPalette::Link, colourOf(Tone::Accent));
    palette.setColor(QPalette::PlaceholderText, colourOf(Tone::Muted));
    QApplication::setPalette(palette);

    QString sheet = styleSheet;
    for (const auto& [name, tone] : {std::pair("@text", Tone::Text),
                                     {"@muted", Tone::Muted},
                                     {"@accent", Tone::Accent},
                                     {"@onaccent", Tone::OnAccent},
                                     {"@good", Tone::Good},
                                     {"@warning", Tone::Warning},
                                     {"@fatal", Tone::Fatal},
                                     {"@line", Tone::Line},
                                     {"@panel", Tone::Panel},
                                     {"@base", Tone::Base}})
        sheet.replace(name, colourOf(tone).name());
    sheet.replace("@wash", tintOf(Tone::Accent).name())
        .replace("@grid", blend(colourOf(Tone::Line), colourOf(Tone::Base), 0.6F).name());
    qApp->setStyleSheet(sheet);
}

bool isDarkTheme()
{
    return isDarkNow;
}

QColor colourOf(Tone tone)
{
    return (isDarkNow ? darkTones : lightTones)[static_cast<size_t>(tone)];
}

QColor tintOf(Tone tone)
{
    // The warning tone is dark enough to read as text, which would make its wash a muddy brown.
    const QColor colour = tone == Tone::Warning ? QColor(0xffb000) : colourOf(tone);
    return blend(colour, colourOf(Tone::Base), isDarkNow || tone == Tone::Warning ? 0.18F : 0.11F);
}

Tone toneOf(Severity severity)
{
    return severity == Severity::Fatal ? Tone::Fatal : severity == Severity::Warning ? Tone::Warning : Tone::Good;
}

QIcon iconOf(const QString& name, Tone tone)
{
    return QIcon(new TonedIcon(name, tone));
}

QIcon iconOf(Severity severity)
{
    return iconOf(severity == Severity::Fatal     ? "fatal"
                  : severity == Severity::Warning ? "warning"
                                                  : "check",
                  toneOf(severity));
}

} // namespace cupel::ui
