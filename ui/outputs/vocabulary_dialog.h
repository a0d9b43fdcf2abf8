#pragma once

#include "core/listing/listing.h"
#include <functional>

class QWidget;

namespace cupel::ui {

/// Asks what the receiver calls each value of a column. `then` gets the vocabulary as parseVocabulary() reads it.
void askForVocabulary(QWidget* parent, const ListingPtr& source, int column, const QString& vocabulary,
                      const std::function<void(const QString&)>& then);

} // namespace cupel::ui
