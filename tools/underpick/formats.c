#include "formats.h"

#include "names.h"
#include "paths.h"

#include <ctype.h>
#include <string.h>

/* Assimp would try each of these as some other format, and blame that. A mark is text near the
 * start of a file that ends in .json. */
static const struct {
    const char *name, *extensions, *mark;
} unread_formats[] = {
    {"an LDtk project", "ldtk", "\"LDtk Project JSON\""},
    {"an LDtk level", "ldtkl", "\"app\": \"LDtk\""},
    {"an Ogmo project or level", "ogmo oel oep", "\"ogmoVersion\""},
    {"a Tiled world; ask about one of its maps", "world"},
    {"a Tiled project; ask about one of its maps", "tiled-project tiled-session"},
    {"a Tiled tileset; ask about a map that uses it", "tsx tsj"},
    {"a Tiled template; ask about a map that uses it", "tx tj"},
    {"a tIDE map", "tbin tide"},
    {"a Godot scene", "tscn escn tres"},
    {"a Unity scene or package", "unity prefab unitypackage"},
    {"an Unreal asset", "uasset umap"},
    {"a USD scene", "usd usda usdc usdz"},
    {"a VRML world", "wrl vrml"},
    {"an Alembic cache", "abc"},
    {"a three.js scene", "", "3D.toJSON\""},
    {"a Babylon.js scene", "babylon"},
    {"a 3D Tiles tile or tileset", "b3dm i3dm pnts cmpt 3tz", "\"geometricError\""},
    {"a GeoJSON file", "geojson", "\"FeatureCollection\""},
    {"a CityJSON or CityGML model", "cityjson gml citygml", "\"CityJSON\""},
    {"a LAS point cloud", "las laz"},
    {"an E57 point cloud", "e57"},
    {"a PCL point cloud", "pcd"},
    {"a list of points", "xyz pts ptx"},
    {"a Gaussian splat", "splat ksplat spz sog"},
    {"a bare Draco mesh, outside glTF", "drc"},
    {"a MagicaVoxel model", "vox"},
    {"a Blockbench project", "bbmodel"},
    {"a SketchUp model", "skp"},
    {"a 3ds Max scene", "max"},
    {"a Maya scene", "ma mb"},
    {"a Cinema 4D scene", "c4d"},
    {"a Rhino model", "3dm"},
    {"an AutoCAD drawing", "dwg"},
    {"a CAD model", "igs iges sldprt sldasm f3d fcstd jt scad rvt"},
    {"a material library; ask about the OBJ that uses it", "mtl"},
    {"an Aseprite drawing", "aseprite"},
    {"an image", "png jpg jpeg webp gif bmp tga tif tiff svg psd avif ktx ktx2 dds exr hdr"},
    {"an archive; unpack it first", "gz 7z rar tar xz bz2 zst"},
};

/* These go by their content, whatever they are called. */
static const char *name_by_start(const char *head)
{
    if (!strncmp(head, "version https://git-lfs", 23))
        return "a Git LFS pointer; `git lfs pull` fetches the file itself";
    head += strspn(head, " \t\r\n");
    if (!strncmp(head, "<!DOCTYPE html", 14) || !strncmp(head, "<!doctype html", 14))
        return "a web page";
    if (!strncmp(head, "ISO-10303-21", 12) && strstr(head, "FILE_SCHEMA") && !strstr(head, "'IFC"))
        return "a STEP model";
    return NULL;
}

/* False if the file is missing or empty. */
static bool read_head(const char *path, char *head, size_t room)
{
    size_t size;
    FILE *file = path_open(path, &size, &(failure){0});
    size = file ? fread(head, 1, room - 1, file) : 0;
    head[size] = '\0';
    if (file)
        fclose(file);
    return size > 0;
}

static void lower_extension(const char *path, char *extension, size_t room)
{
    const char *dot = strrchr(path, '.');
    snprintf(extension, room, "%s", dot ? dot + 1 : "");
    for (; *extension; extension++)
        *extension = (char)tolower((unsigned char)*extension);
}

/* Whether the JSON has one of the keys, which end with NULL. Writers order them freely. */
static bool has_key(const char *head, const char *const *keys)
{
    for (; *keys; keys++)
        for (const char *at = head; (at = strstr(at, *keys));) {
            at += strlen(*keys);
            if (at[strspn(at, " ")] == ':')
                return true;
        }
    return false;
}

static file_format format_of(const char *extension, const char *head)
{
    static const char *const gltf_keys[] = {"\"asset\"", "\"accessors\"", "\"bufferViews\"", NULL};
    static const char *const tiled_keys[] = {"\"compressionlevel\"", "\"layers\"",
                                             "\"tilesets\"",         "\"tilewidth\"",
                                             "\"orientation\"",      NULL};
    if (names_include("gltf glb vrm", extension) || !strncmp(head, "glTF", 4))
        return FORMAT_GLTF;
    if (names_include("tmx tmj", extension) || (!strcmp(extension, "xml") && strstr(head, "<map ")))
        return FORMAT_TILED;
    if (head[strspn(head, "\xEF\xBB\xBF \t\r\n")] == '{' && has_key(head, gltf_keys))
        return FORMAT_GLTF;
    bool wide = !strncmp(head, "\xFF\xFE", 2) || !strncmp(head, "\xFE\xFF", 2);
    if (!strcmp(extension, "json") && (wide || has_key(head, tiled_keys)))
        return FORMAT_TILED;
    if (!strcmp(extension, "3mf"))
        return FORMAT_3MF;
    return !strcmp(extension, "obj") ? FORMAT_OBJ : FORMAT_OTHER;
}

file_identity file_identify(const char *path)
{
    char head[4096], extension[32];
    bool exists = read_head(path, head, sizeof head);
    lower_extension(path, extension, sizeof extension);
    file_identity identity = {format_of(extension, head), name_by_start(head)};
    /* A map's own properties may quote any mark. */
    bool marked = !strcmp(extension, "json") && !strstr(head, "\"compressionlevel\"");
    for (size_t i = 0; exists && i < sizeof unread_formats / sizeof *unread_formats; i++)
        if (!identity.unread &&
            (names_include(unread_formats[i].extensions, extension) ||
             (marked && unread_formats[i].mark && strstr(head, unread_formats[i].mark))))
            identity.unread = unread_formats[i].name;
    return identity;
}
