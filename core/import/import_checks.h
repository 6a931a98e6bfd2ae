#pragma once

#include "core/contacts/contact_network.h"
#include "core/import/import_options.h"
#include "core/import/rows/row_reader.h"

#include "core/import/note.h"
#include <string>
#include <vector>

namespace contactscope {

/// Throws, naming the likely cause, if no row is usable or most of a table of more than twenty
/// rows is unreadable.
void requireUsableRows(const std::vector<TableRows>& tables);

/// The options that all the labels together call for. Throws Question if some may be no people.
[[nodiscard]] ImportOptions optionsFromLabels(const std::vector<TableRows>& tables,
                                              ImportOptions options);

/// Times of day that run in order, except where they step back past midnight, may span days.
/// Applies the `midnight` option to them, or throws AmbiguousInput if it is needed and unset.
void settleMidnight(std::vector<TableRows>& tables, std::optional<Midnight> option);

void addReadingWarnings(const std::vector<TableRows>& tables, std::vector<Note>& notes);

/// Warns of times far from all the rest, and of labels that look like slips.
void addNetworkWarnings(const ContactNetwork& network, std::vector<Note>& notes);

} // namespace contactscope
