#pragma once

#include "core/read/options.h"

#include <QWidget>

class QFormLayout;
class QToolButton;

namespace cupel::ui {

/// The read and layout options beside a preview. Each is automatic until it is set.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    OptionsForm();

    OptionText options() const;
    void setOptions(const OptionText& options);
    void clear();

    /// Shows only the options that this format has, and the rarely needed ones only when they are unfolded.
    void setFormat(const QString& format);

Q_SIGNALS:
    void changed();

private:
    struct Entry {
        QString option;
        QWidget* field = nullptr;
        /// Empty for all.
        QStringList formats;
    };
    using Choices = QList<std::pair<QString, QString>>;

    void addChoice(const QString& option, const QString& label, const Choices& choices, const QStringList& formats,
                   bool takesOthers = true);
    void addText(const QString& option, const QString& label, const QStringList& formats,
                 const QString& hint = tr("Automatic"));
    void add(const QString& option, const QString& label, QWidget* field, const QStringList& formats);

    QFormLayout* m_form;
    QToolButton* m_more;
    QString m_format;
    std::vector<Entry> m_entries;
};

} // namespace cupel::ui
