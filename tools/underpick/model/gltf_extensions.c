#include "model/gltf.h"
#include "names.h"

/* A texture of the last four kinds is refused, but only where a cut-out needs it. */
static const char followed[] =
    "KHR_draco_mesh_compression KHR_meshopt_compression EXT_meshopt_compression "
    "KHR_mesh_quantization EXT_mesh_gpu_instancing KHR_node_visibility KHR_texture_transform "
    "KHR_materials_pbrSpecularGlossiness EXT_texture_webp KHR_binary_glTF "
    "KHR_texture_basisu EXT_texture_avif EXT_texture_astc MSFT_texture_dds";

static const char harmless[] =
    /* Shading, and the choices other than the default. */
    "KHR_materials_anisotropy KHR_materials_clearcoat KHR_materials_common "
    "KHR_materials_diffuse_transmission KHR_materials_dispersion KHR_materials_emissive_strength "
    "KHR_materials_ior KHR_materials_iridescence KHR_materials_sheen KHR_materials_specular "
    "KHR_materials_subsurface KHR_materials_transmission KHR_materials_unlit KHR_materials_volume "
    "KHR_materials_volume_scatter EXT_materials_bump ADOBE_materials_clearcoat_specular "
    "ADOBE_materials_clearcoat_tint ADOBE_materials_thin_transparency NV_materials_mdl "
    "MSFT_packing_normalRoughnessMetallic MSFT_packing_occlusionRoughnessMetallic MOZ_lightmap "
    "CESIUM_primitive_outline EXT_mesh_primitive_edge_visibility KHR_materials_variants MSFT_lod "
    /* Lights and sound. */
    "KHR_lights_punctual EXT_lights_area EXT_lights_ies EXT_lights_image_based KHR_audio_emitter "
    "KHR_audio_graph MSFT_audio_emitter MPEG_audio_spatial "
    /* What happens once the scene is running. */
    "KHR_animation_pointer KHR_interactivity KHR_node_hoverability KHR_node_selectability "
    "KHR_collision_shapes KHR_implicit_shapes KHR_physics_rigid_bodies OMI_collider "
    "OMI_physics_body OMI_physics_shape AGI_articulations MPEG_animation_timing "
    "VRM VRMC_vrm VRMC_materials_mtoon VRMC_materials_hdr_emissiveMultiplier VRMC_node_constraint "
    "VRMC_springBone VRMC_springBone_extended_collider "
    /* Metadata. */
    "KHR_xmp KHR_xmp_json_ld EXT_mesh_features EXT_instance_features EXT_structural_metadata "
    "EXT_mesh_manifold AGI_stk_metadata FB_geometry_metadata GODOT_single_root GRIFFEL_bim_data "
    "MPEG_viewport_recommended";

/* A material's own shaders cannot be run, but its mesh is whole without them. */
static const char shaders[] = "KHR_techniques_webgl KHR_technique_webgl";

static const char *name_if_unknown(const cJSON *item)
{
    const char *name = cJSON_GetStringValue(item);
    return name && !names_include(followed, name) && !names_include(harmless, name) ? name : NULL;
}

bool gltf_check_extensions(const cJSON *root, warning_list *warnings, failure *why)
{
    for (const cJSON *item = json_first(root, "extensionsRequired"); item; item = item->next)
        if (name_if_unknown(item) && !names_include(shaders, item->valuestring))
            return FAIL(why, BAD_FILE, "it requires the extension %.80s, which is not supported",
                        item->valuestring);
    for (const cJSON *item = json_first(root, "extensionsUsed"); item; item = item->next)
        if (name_if_unknown(item))
            warning_add(warnings, "the extension %.80s is not supported, and is ignored",
                        item->valuestring);
    return true;
}
