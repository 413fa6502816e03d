// Carries taints through a product. Garbage in a row of A spoils that row of D and no other, so a
// tile may be padded with it.
#pragma once

#include <map>

#include "simulator/exec/state/step.h"

namespace warplab::sim {

class ProductTaints {
 public:
  ProductTaints(const Step& step, const Product& product) : step_(step), product_(product) {}

  void note(MatrixRole role, int row, int column, const TaintOrigin& origin);
  void note_registers(MatrixRole role, const Fragment& fragment,
                      std::span<const Register> registers);

  // Call it once the sources have been noted.
  void taint_results();

 private:
  const TaintOrigin* origin_of(int cell) const;
  void mark_unfinished(Register result);

  const Step& step_;
  const Product& product_;
  std::map<int, TaintOrigin> rows_, columns_, cells_;
};

}  // namespace warplab::sim
