#pragma once

#include "core/import/note.h"
#include "core/import/rows/placed_batch.h"

namespace contactscope {

/// Gives the people ids in label order, and renumbers the batches. Those who appear only in rows
/// that were left out get none. It warns of people with several values of one attribute.
[[nodiscard]] People numberPeople(const std::string& name, const std::vector<TableRows>& tables,
                                  const std::vector<PlacedBatch>& batches, std::vector<Note>& notes,
                                  const Progress& progress);

} // namespace contactscope
