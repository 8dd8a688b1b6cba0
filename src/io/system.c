#define _XOPEN_SOURCE 700
#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool fail_as_windows(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    case ERROR_NO_UNICODE_TRANSLATION:
        errno = EILSEQ;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool widen(const char *path, wchar_t wide[SPG_PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, SPG_PATH_SIZE) ||
           fail_as_windows();
}

FILE *spg_system_open(const char *path, uint64_t *size) {
    wchar_t wide[SPG_PATH_SIZE];
    struct _stat64 about;
    FILE *file = widen(path, wide) ? _wfopen(wide, L"rbN") : NULL;
    *size = file && _fstat64(_fileno(file), &about) == 0 && (about.st_mode & _S_IFMT) == _S_IFREG
                ? (uint64_t)about.st_size
                : 0;
    return file;
}

// The result begins with \\?\, under which a path may be longer than 260 letters.
bool spg_system_resolve(const char *path, char real_path[SPG_PATH_SIZE], bool *is_regular) {
    wchar_t wide[SPG_PATH_SIZE];
    if (!widen(path, wide)) {
        return false;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_as_windows();
    }
    BY_HANDLE_FILE_INFORMATION about;
    *is_regular = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about) &&
                  !(about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    const DWORD length = GetFinalPathNameByHandleW(file, wide, SPG_PATH_SIZE, 0);
    if (length >= SPG_PATH_SIZE) {
        SetLastError(ERROR_INSUFFICIENT_BUFFER);
    }
    const bool done =
        (length > 0 && length < SPG_PATH_SIZE &&
         WideCharToMultiByte(CP_UTF8, 0, wide, -1, real_path, SPG_PATH_SIZE, NULL, NULL)) ||
        fail_as_windows();
    CloseHandle(file);
    return done;
}

// Returns the number of UTF-16 units, or 0 if the bytes are not valid.
static int read_units(spg_encoding encoding, const uint8_t *bytes, int size, wchar_t *units) {
    if (encoding == SPG_UTF_8 || encoding == SPG_WINDOWS_1252) {
        return MultiByteToWideChar(encoding == SPG_UTF_8 ? CP_UTF8 : 1252, MB_ERR_INVALID_CHARS,
                                   (const char *)bytes, size, units, size);
    }
    const int high = encoding == SPG_UTF_16_LITTLE;
    for (int i = 0; i + 1 < size; i += 2) {
        units[i / 2] = (wchar_t)(bytes[i + high] << 8 | bytes[i + !high]);
    }
    return size % 2 ? 0 : size / 2;
}

bool spg_system_transcode(spg_encoding encoding, const char *bytes, size_t *size, char *text) {
    if (*size == 0 || *size > INT_MAX) {
        return *size == 0;
    }
    wchar_t *units = malloc(*size * sizeof *units);
    const int count = units ? read_units(encoding, (const uint8_t *)bytes, (int)*size, units) : 0;
    const int room = *size > INT_MAX / 3 ? INT_MAX : 3 * (int)*size;
    const int length =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, text, room, NULL, NULL);
    free(units);
    *size = length ? (size_t)length : *size;
    return length != 0;
}

static bool describe_error(int cause, char *text, size_t size) {
    return strerror_s(text, size, cause) == 0;
}

bool spg_path_is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

bool spg_path_is_absolute(const char *path) {
    return spg_path_is_separator(path[0]) || (path[0] && path[1] == ':');
}

bool spg_path_is_remote(const char *path) {
    return spg_path_is_separator(path[0]) && (spg_path_is_separator(path[1]) || path[1] == '?');
}

#else

#include <iconv.h>
#include <unistd.h>

FILE *spg_system_open(const char *path, uint64_t *size) {
    struct stat about;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    *size = fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode) ? (uint64_t)about.st_size : 0;
    FILE *file = fdopen(descriptor, "rb");
    if (!file) {
        close(descriptor);
    }
    return file;
}

bool spg_system_resolve(const char *path, char real_path[SPG_PATH_SIZE], bool *is_regular) {
    struct stat about;
    if (!realpath(path, real_path) || stat(real_path, &about) != 0) {
        return false;
    }
    *is_regular = S_ISREG(about.st_mode);
    return true;
}

bool spg_system_transcode(spg_encoding encoding, const char *bytes, size_t *size, char *text) {
    static const char *const names[] = {[SPG_UTF_8] = "UTF-8",
                                        [SPG_UTF_16_LITTLE] = "UTF-16LE",
                                        [SPG_UTF_16_BIG] = "UTF-16BE",
                                        [SPG_WINDOWS_1252] = "WINDOWS-1252"};
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes;
    char *to = text;
    size_t left = *size;
    size_t room = 3 * left;
    const bool whole = iconv(converter, &from, &left, &to, &room) == 0;
    iconv_close(converter);
    *size = whole ? (size_t)(to - text) : *size;
    return whole;
}

static bool describe_error(int cause, char *text, size_t size) {
    return strerror_r(cause, text, size) == 0;
}

bool spg_path_is_separator(char letter) {
    return letter == '/';
}

bool spg_path_is_absolute(const char *path) {
    return *path == '/';
}

bool spg_path_is_remote(const char *path) {
    (void)path;
    return false;
}

#endif

spg_status spg_system_fail(spg_error *error) {
    const int cause = errno;
    if (!describe_error(cause, error->text, sizeof error->text)) {
        spg_error_set(error, "system error %d", cause);
    }
    return SPG_ERROR_IO;
}

const char *spg_path_last_part(const char *path) {
    const char *part = path + strlen(path);
    while (part > path && !spg_path_is_separator(part[-1])) {
        part--;
    }
    return part;
}
