// Colour profiles, through Little CMS.
#include "io/decode.h"

#include <lcms2.h>

// A grey image has been widened to RGBA, so it is read as one channel and three to pass over.
#define GREY_IN_RGBA (COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(1))

static cmsUInt32Number format_for(cmsHPROFILE profile, bool inks) {
    const cmsColorSpaceSignature space = cmsGetColorSpace(profile);
    if (inks) {
        return space == cmsSigCmykData ? TYPE_CMYK_8_REV : 0;
    }
    if (space == cmsSigGrayData) {
        return GREY_IN_RGBA;
    }
    return space == cmsSigRgbData ? TYPE_RGBA_8 : 0;
}

bool spg_picture_apply_profile(const spg_picture *picture, spg_bytes profile, bool inks) {
    cmsHPROFILE source =
        profile.size ? cmsOpenProfileFromMem(profile.data, (cmsUInt32Number)profile.size) : NULL;
    if (!source) {
        return false;
    }
    const cmsUInt32Number format = format_for(source, inks);
    cmsHPROFILE target = cmsCreate_sRGBProfile();
    if (target) {
        // A later version would move the black point, which browsers do not.
        cmsSetProfileVersion(target, 2.1);
    }
    cmsHTRANSFORM transform =
        format && target
            ? cmsCreateTransform(source, format, target, TYPE_RGBA_8, INTENT_PERCEPTUAL, 0)
            : NULL;
    if (transform) {
        // In place, it leaves the fourth byte of each pixel alone.
        const spg_page *page = &picture->page;
        cmsDoTransform(transform, page->pixels, (void *)page->pixels,
                       page->width * page->height * SPG_MAX(picture->frame_count, 1));
        cmsDeleteTransform(transform);
    }
    cmsCloseProfile(target);
    cmsCloseProfile(source);
    return transform;
}
