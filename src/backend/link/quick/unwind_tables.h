#pragma once

// .eh_frame has a record for each function, which points back at a common record. .eh_frame_hdr lists them by
// address. The Linux Standard Base describes both, under "Exception Frames".

#include "backend/link/quick/layout.h"

namespace trefoil::quick {

/// Makes a chunk of each record, so that it goes when its function does.
[[nodiscard]] bool splitUnwindTables(Object& object);

class UnwindTables {
public:
  explicit UnwindTables(Layout& layout);
  /// The records must be in the image already.
  void write(char* image) const;

private:
  OutputSection* records_;
  OutputSection* index_ = nullptr;
};

} // namespace trefoil::quick
