// Cuts frames out of their pages, upright and premultiplied, and packs them with their mipmaps.
// Each frame has mipmaps of its own, so none ever mixes with its neighbours.
#pragma once

#include "image/image.h"

// The frames have been checked, and have their defaults filled in.
spg_status spg_sheet_pack(spg_records *records, spg_image_data *image, const spg_page *pages,
                          const spg_frame *frames);
