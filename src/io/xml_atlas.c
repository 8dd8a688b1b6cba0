// An XML atlas as a tree, through Expat, which opens no other file unless it is told how to.
#include "io/document.h"

#include <expat.h>
#include <jansson.h>
#include <string.h>

// The root element's attributes become members of the root, and so does the list of its frames.
static void begin_element(void *user, const XML_Char *name, const XML_Char **attributes) {
    json_t *root = user;
    json_t *object = NULL;
    if (strcmp(name, "TextureAtlas") == 0) {
        object = root;
    } else if (strcmp(name, "SubTexture") == 0) {
        object = json_object();
        object = json_array_append_new(json_object_get(root, "SubTexture"), object) ? NULL : object;
    }
    for (; object && *attributes; attributes += 2) {
        json_object_set_new(object, attributes[0], json_string(attributes[1]));
    }
}

spg_status spg_document_read_xml_atlas(spg_memory *memory, const char *text, size_t size,
                                       spg_document *document) {
    document->json = json_pack("{s:[]}", "SubTexture");
    XML_Parser parser = document->json ? XML_ParserCreate(NULL) : NULL;
    if (!parser) {
        return SPG_FAIL(&memory->error, SPG_ERROR_MEMORY, "out of memory");
    }
    XML_SetUserData(parser, document->json);
    XML_SetStartElementHandler(parser, begin_element);
    const spg_status status = XML_Parse(parser, text, (int)size, XML_TRUE) == XML_STATUS_OK
                                  ? spg_document_convert(memory, document)
                                  : SPG_INVALID(&memory->error, "line %u: not valid XML: %s",
                                                (unsigned)XML_GetCurrentLineNumber(parser),
                                                XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return status;
}
