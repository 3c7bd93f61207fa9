#include "bridges/draco.h"

#include <draco/compression/decode.h>

struct draco_geometry {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *mesh; // the same, if it has faces
};

draco_geometry *draco_decode(const void *data, size_t size)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(data), size);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok())
        return nullptr;
    auto *geometry = new draco_geometry{std::move(decoded).value(), nullptr};
    geometry->mesh = dynamic_cast<const draco::Mesh *>(geometry->points.get());
    return geometry;
} catch (const std::exception &) {
    return nullptr;
}

void draco_destroy(draco_geometry *geometry)
{
    delete geometry;
}

size_t draco_vertex_count(const draco_geometry *geometry)
{
    return geometry->points->num_points();
}

size_t draco_index_count(const draco_geometry *geometry)
{
    return geometry->mesh != nullptr ? size_t{3} * geometry->mesh->num_faces() : 0;
}

void draco_read_indices(const draco_geometry *geometry, double *indices)
{
    for (draco::FaceIndex face(0); face < geometry->mesh->num_faces(); ++face)
        for (draco::PointIndex corner : geometry->mesh->face(face))
            *indices++ = corner.value();
}

bool draco_read_attribute(const draco_geometry *geometry, uint32_t id, size_t components,
                          double *numbers, bool *are_integers)
{
    const draco::PointCloud &points = *geometry->points;
    const draco::PointAttribute *attribute = points.GetAttributeByUniqueId(id);
    if (attribute == nullptr)
        return false;
    *are_integers = draco::IsDataTypeIntegral(attribute->data_type());
    // Encoders disagree on whether to flag an attribute as normalized, so the flag is taken off.
    draco::GeometryAttribute plain = *attribute;
    plain.set_normalized(false);
    for (draco::PointIndex point(0); point < points.num_points(); ++point, numbers += components)
        if (!plain.ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(components),
                                numbers))
            return false;
    return true;
}
