// A finished track that adds, multiplies or launches still moves its items, so it cannot simply be
// dropped. Where live ones have piled up, they are folded into one track that holds their sum.
#pragma once

#include "tracks/instance.h"

// Folds the finished tracks that are on exactly these items, if the items have many. Without the
// memory for that, it leaves them as they are.
void spg_fold_finished(spg_timeline *timeline, const spg_selection *selection);
