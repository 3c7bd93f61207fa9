/* Optional, for C++17 and later: descriptors by reference, handles that own, and results that a
 * `for` can walk. The calls keep their C names, arguments and statuses, and nothing throws.
 *
 * A back end's part works once its own header is included, before this one or after. */
#ifndef UPK_UNDERPICK_HPP
#define UPK_UNDERPICK_HPP

#include <underpick/backend.h>
#include <underpick/underpick.h>

#include <cstddef>
#include <iterator>
#include <utility>

struct upk_gl;
struct upk_gl_desc;
struct upk_gl_source;
struct upk_gl_test;
struct upk_sdl3;
struct upk_sdl3_desc;
struct upk_sdl3_frame;
struct upk_sdl3_source;
struct upk_vulkan;
struct upk_vulkan_desc;
struct upk_vulkan_frame;
struct upk_vulkan_source;
struct upk_vulkan_test;
struct upk_webgpu;
struct upk_webgpu_desc;
struct upk_webgpu_source;

namespace upk
{

namespace detail
{
template <class Object> struct deleter;
} // namespace detail

/* Owns what a create call makes, and converts to its pointer in any call. It is move-only. */
template <class Object> class handle
{
  public:
    handle() = default;
    explicit handle(Object *object) noexcept : object_(object)
    {
    }
    handle(handle &&other) noexcept : object_(other.release())
    {
    }
    handle &operator=(handle &&other) noexcept
    {
        reset(other.release());
        return *this;
    }
    ~handle()
    {
        reset();
    }

    /* The output argument for a create call. Whatever the handle owned before is destroyed. */
    [[nodiscard]] Object **out() noexcept
    {
        reset();
        return &object_;
    }

    Object *get() const noexcept
    {
        return object_;
    }
    operator Object *() const &noexcept
    {
        return object_;
    }
    operator Object *() const && = delete; /* the pointer would outlive its object */

    [[nodiscard]] Object *release() noexcept
    {
        return std::exchange(object_, nullptr);
    }
    void reset(Object *object = nullptr) noexcept
    {
        detail::deleter<Object>::destroy(std::exchange(object_, object));
    }

  private:
    Object *object_ = nullptr;
};

} // namespace upk

/* Declares upk::NAME. Destroying a handle's object by the C call would destroy it twice, so that
 * does not compile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name. */
#define UPK_HANDLE(name)                                                                           \
    namespace upk                                                                                  \
    {                                                                                              \
    using name = handle<upk_##name>;                                                               \
    }                                                                                              \
    void upk_##name##_destroy(const upk::name &) = delete;                                         \
    template <> struct upk::detail::deleter<upk_##name> {                                          \
        template <class Object> static void destroy(Object *object)                                \
        {                                                                                          \
            upk_##name##_destroy(object);                                                          \
        }                                                                                          \
    };
/* NOLINTEND(bugprone-macro-parentheses) */

UPK_HANDLE(grid)
UPK_HANDLE(masks)
UPK_HANDLE(pointer)
UPK_HANDLE(queue) /* only for a back end of your own: a picker owns its queue */
UPK_HANDLE(result)
UPK_HANDLE(scene)
UPK_HANDLE(selection)
UPK_HANDLE(sprites)
UPK_HANDLE(gl)
UPK_HANDLE(sdl3)
UPK_HANDLE(vulkan)
UPK_HANDLE(webgpu)
#undef UPK_HANDLE

namespace upk
{

/* A range over what a result's accessor returns for 0, 1, 2 and so on, until NULL. It is valid
 * until the result is next written. */
template <class Item> class items
{
  public:
    using accessor = const Item *(*)(const upk_result *, std::size_t);

    class iterator
    {
      public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using pointer = const Item *;
        using reference = const Item &;

        iterator() = default;
        iterator(const upk_result *from, accessor at) : from_(from), at_(at), item_(at(from, 0))
        {
        }
        reference operator*() const
        {
            return *item_;
        }
        pointer operator->() const
        {
            return item_;
        }
        iterator &operator++()
        {
            item_ = at_(from_, ++index_);
            return *this;
        }
        iterator operator++(int)
        {
            return std::exchange(*this, std::next(*this));
        }
        bool operator==(const iterator &other) const
        {
            return item_ == other.item_;
        }
        bool operator!=(const iterator &other) const
        {
            return item_ != other.item_;
        }

      private:
        const upk_result *from_ = nullptr;
        accessor at_ = nullptr;
        const Item *item_ = nullptr;
        std::size_t index_ = 0;
    };

    items(const upk_result *from, accessor at) : first_(from, at)
    {
    }
    iterator begin() const
    {
        return first_;
    }
    iterator end() const
    {
        return {};
    }

  private:
    iterator first_;
};

inline items<upk_hit> hits(const upk_result *from)
{
    return {from, upk_result_hit};
}
inline items<upk_hit> crossings(const upk_result *from)
{
    return {from, upk_result_crossing};
}
inline items<upk_elements> elements(const upk_result *from)
{
    return {from, upk_result_elements};
}

/* A `for` over a result walks its hits, from the best. */
inline items<upk_hit>::iterator begin(const result &from)
{
    return hits(from).begin();
}
inline items<upk_hit>::iterator end(const result &from)
{
    return hits(from).end();
}

/* A view of an array of ids, valid until their owner is next written. */
class id_span
{
  public:
    id_span(const upk_id *first, std::size_t count) : first_(first), count_(count)
    {
    }
    const upk_id *begin() const
    {
        return first_;
    }
    const upk_id *end() const
    {
        return first_ + count_;
    }
    std::size_t size() const
    {
        return count_;
    }

  private:
    const upk_id *first_;
    std::size_t count_;
};

inline id_span ids(const upk_result *from)
{
    return {upk_result_ids(from), upk_result_count(from)};
}
inline id_span ids(const upk_selection *from)
{
    return {upk_selection_ids(from), upk_selection_count(from)};
}

} // namespace upk

/* Every function that reads a struct through a pointer has an overload that takes it by reference,
 * so it can be written in braces. */

inline upk_status upk_view_ray(const upk_view &view, upk_vec2 at, upk_ray *ray)
{
    return upk_view_ray(&view, at, ray);
}

inline upk_status upk_view_project(const upk_view &view, upk_vec3 position, upk_vec2 *at)
{
    return upk_view_project(&view, position, at);
}

inline upk_status upk_view_project_many(const upk_view &view, const upk_vec3 *positions,
                                        size_t count, size_t stride, upk_vec3 *places)
{
    return upk_view_project_many(&view, positions, count, stride, places);
}

inline upk_status upk_view_unit_size(const upk_view &view, upk_vec3 position, double *size)
{
    return upk_view_unit_size(&view, position, size);
}

inline upk_status upk_view_frustum(const upk_view &view, upk_irect pixels, upk_frustum *frustum)
{
    return upk_view_frustum(&view, pixels, frustum);
}

inline size_t upk_cull_spheres(const upk_frustum &frustum, const float *spheres, uint32_t count,
                               size_t stride, uint32_t *kept)
{
    return upk_cull_spheres(&frustum, spheres, count, stride, kept);
}

inline size_t upk_cull_boxes(const upk_frustum &frustum, const float *boxes, uint32_t count,
                             size_t stride, uint32_t *kept)
{
    return upk_cull_boxes(&frustum, boxes, count, stride, kept);
}

inline upk_status upk_drag_along(const upk_view &view, const upk_drag &drag, double *distance)
{
    return upk_drag_along(&view, &drag, distance);
}

inline upk_status upk_drag_in_plane(const upk_view &view, const upk_drag &drag, upk_vec3 *movement)
{
    return upk_drag_in_plane(&view, &drag, movement);
}

inline upk_status upk_drag_about(const upk_view &view, const upk_drag &drag, double *degrees)
{
    return upk_drag_about(&view, &drag, degrees);
}

inline upk_id upk_query_role(const upk_query &query, upk_id id, uint32_t layers)
{
    return upk_query_role(&query, id, layers);
}

inline upk_status upk_result_create(const upk_allocator &allocator, upk_result **result)
{
    return upk_result_create(&allocator, result);
}

inline upk_status upk_result_merge(upk_result *result, const upk_query &query,
                                   const upk_result *back)
{
    return upk_result_merge(result, &query, back);
}

inline upk_status upk_selection_create(const upk_allocator &allocator, upk_selection **selection)
{
    return upk_selection_create(&allocator, selection);
}

inline upk_status upk_masks_create(const upk_allocator &allocator, upk_masks **masks)
{
    return upk_masks_create(&allocator, masks);
}

inline upk_status upk_masks_add(upk_masks *masks, const upk_mask_desc &desc, upk_mask *mask)
{
    return upk_masks_add(masks, &desc, mask);
}

inline upk_status upk_masks_load(const upk_allocator &allocator, const void *blob, size_t size,
                                 upk_masks **masks)
{
    return upk_masks_load(&allocator, blob, size, masks);
}

inline upk_status upk_sprites_create(const upk_sprites_desc &desc, upk_sprites **sprites)
{
    return upk_sprites_create(&desc, sprites);
}

inline upk_status upk_sprites_watch(upk_sprites *sprites, const upk_view &view,
                                    const upk_query &query)
{
    return upk_sprites_watch(sprites, &view, &query);
}

inline upk_status upk_sprites_add(upk_sprites *sprites, const upk_sprite &sprite)
{
    return upk_sprites_add(sprites, &sprite);
}

inline upk_status upk_sprites_pick(const upk_sprites *sprites, const upk_view &view,
                                   const upk_query &query, upk_result *result)
{
    return upk_sprites_pick(sprites, &view, &query, result);
}

inline upk_status upk_sprite_array_pick(const upk_sprite_array &array, const upk_view &view,
                                        const upk_query &query, upk_result *result)
{
    return upk_sprite_array_pick(&array, &view, &query, result);
}

inline upk_status upk_grid_create(const upk_grid_desc &desc, upk_grid **grid)
{
    return upk_grid_create(&desc, grid);
}

inline upk_status upk_grid_place(upk_grid *grid, const upk_occupant &occupant)
{
    return upk_grid_place(grid, &occupant);
}

inline upk_status upk_grid_pick(const upk_grid *grid, const upk_view &view, const upk_query &query,
                                upk_result *result)
{
    return upk_grid_pick(grid, &view, &query, result);
}

inline upk_status upk_grid_pick_cells(const upk_grid *grid, const upk_view &view,
                                      const upk_query &query, upk_result *result)
{
    return upk_grid_pick_cells(grid, &view, &query, result);
}

inline upk_status upk_scene_create(const upk_scene_desc &desc, upk_scene **scene)
{
    return upk_scene_create(&desc, scene);
}

inline upk_status upk_scene_add_geometry(upk_scene *scene, const upk_geometry_desc &desc,
                                         upk_geometry *geometry)
{
    return upk_scene_add_geometry(scene, &desc, geometry);
}

inline upk_status upk_scene_add_instances(upk_scene *scene, const upk_instance_desc &desc,
                                          upk_instance *instance)
{
    return upk_scene_add_instances(scene, &desc, 1, instance);
}

inline upk_status upk_scene_move_instances(upk_scene *scene, const upk_move &move)
{
    return upk_scene_move_instances(scene, &move);
}

inline upk_status upk_scene_set_geometry(upk_scene *scene, upk_instance instance,
                                         upk_geometry geometry, const upk_pose &pose)
{
    return upk_scene_set_geometry(scene, instance, geometry, &pose);
}

inline upk_status upk_scene_pick(const upk_scene *scene, const upk_view &view,
                                 const upk_query &query, upk_result *result)
{
    return upk_scene_pick(scene, &view, &query, result);
}

inline upk_status upk_scene_pick(const upk_scene *scene, std::nullptr_t, const upk_query &query,
                                 upk_result *result)
{
    return upk_scene_pick(scene, nullptr, &query, result);
}

inline upk_status upk_scene_pick_arrays(const upk_scene *scene, const upk_instance_array *arrays,
                                        size_t array_count, const upk_view &view,
                                        const upk_query &query, upk_result *result)
{
    return upk_scene_pick_arrays(scene, arrays, array_count, &view, &query, result);
}

inline upk_status upk_scene_pick_arrays(const upk_scene *scene, const upk_instance_array *arrays,
                                        size_t array_count, std::nullptr_t, const upk_query &query,
                                        upk_result *result)
{
    return upk_scene_pick_arrays(scene, arrays, array_count, nullptr, &query, result);
}

inline upk_status upk_scene_cast(const upk_scene *scene, const upk_query &query,
                                 const upk_ray *rays, size_t count, upk_hit *hits,
                                 upk_result *result)
{
    return upk_scene_cast(scene, &query, rays, count, hits, result);
}

inline upk_status upk_scene_snap(const upk_scene *scene, const upk_view &view,
                                 const upk_query &query, const upk_hit &hit, upk_snap *snap)
{
    return upk_scene_snap(scene, &view, &query, &hit, snap);
}

inline upk_status upk_pointer_create(const upk_pointer_desc &desc, upk_pointer **pointer)
{
    return upk_pointer_create(&desc, pointer);
}

inline upk_status upk_pointer_feed(upk_pointer *pointer, const upk_input &input)
{
    return upk_pointer_feed(pointer, &input);
}

inline upk_status upk_queue_request(upk_queue *queue, const upk_query &query, upk_ticket *ticket)
{
    return upk_queue_request(queue, &query, ticket);
}

inline upk_status upk_queue_hover(upk_queue *queue, const upk_query &query, upk_ticket *ticket)
{
    return upk_queue_hover(queue, &query, ticket);
}

inline upk_status upk_queue_peek(const upk_queue *queue, const upk_view &view,
                                 const upk_query &query, upk_result *result)
{
    return upk_queue_peek(queue, &view, &query, result);
}

inline upk_status upk_queue_track(upk_queue *queue, const upk_view &view, const upk_query &query,
                                  upk_result *result)
{
    return upk_queue_track(queue, &view, &query, result);
}

inline upk_status upk_patch_pick(const upk_patch &patch, const upk_view &view,
                                 const upk_query &query, upk_result *result)
{
    return upk_patch_pick(&patch, &view, &query, result);
}

inline upk_status upk_queue_create(const upk_queue_desc &desc, const upk_backend &backend,
                                   upk_queue **queue)
{
    return upk_queue_create(&desc, &backend, queue);
}

inline upk_status upk_queue_create(std::nullptr_t, const upk_backend &backend, upk_queue **queue)
{
    return upk_queue_create(nullptr, &backend, queue);
}

inline const upk_read *upk_queue_next_read(upk_queue *queue, const upk_view &view)
{
    return upk_queue_next_read(queue, &view);
}

/* The back ends' calls are templates only so that the C functions are looked up where they are
 * used. */

template <class Picker> upk_status upk_gl_create(const upk_gl_desc &desc, Picker **gl)
{
    return upk_gl_create(&desc, gl);
}

template <class Picker> auto upk_gl_next_pass(const Picker &gl, const upk_view &view)
{
    return upk_gl_next_pass(gl, &view);
}

template <class Picker>
upk_status upk_gl_capture(const Picker &gl, const upk_view &view, const upk_gl_source &source)
{
    return upk_gl_capture(gl, &view, &source);
}

template <class Test = upk_gl_test>
upk_status upk_gl_self_test_wait(const upk_gl_desc &desc, const Test &test)
{
    return upk_gl_self_test_wait(&desc, &test);
}

template <class Test = upk_gl_test> upk_status upk_gl_self_test_wait(const upk_gl_desc &desc)
{
    return upk_gl_self_test_wait(&desc, static_cast<const Test *>(nullptr));
}

template <class Picker> upk_status upk_sdl3_create(const upk_sdl3_desc &desc, Picker **sdl)
{
    return upk_sdl3_create(&desc, sdl);
}

template <class Picker>
auto upk_sdl3_next_pass(const Picker &sdl, const upk_sdl3_frame &frame, const upk_view &view)
{
    return upk_sdl3_next_pass(sdl, &frame, &view);
}

template <class Picker>
upk_status upk_sdl3_capture(const Picker &sdl, const upk_sdl3_frame &frame, const upk_view &view,
                            const upk_sdl3_source &source)
{
    return upk_sdl3_capture(sdl, &frame, &view, &source);
}

template <class Picker> upk_status upk_vulkan_create(const upk_vulkan_desc &desc, Picker **vulkan)
{
    return upk_vulkan_create(&desc, vulkan);
}

template <class Picker>
auto upk_vulkan_next_pass(const Picker &vulkan, const upk_vulkan_frame &frame, const upk_view &view)
{
    return upk_vulkan_next_pass(vulkan, &frame, &view);
}

template <class Picker>
upk_status upk_vulkan_capture(const Picker &vulkan, const upk_vulkan_frame &frame,
                              const upk_view &view, const upk_vulkan_source &source)
{
    return upk_vulkan_capture(vulkan, &frame, &view, &source);
}

template <class Test = upk_vulkan_test>
upk_status upk_vulkan_self_test_wait(const upk_vulkan_desc &desc, const Test &test)
{
    return upk_vulkan_self_test_wait(&desc, &test);
}

template <class Picker> upk_status upk_webgpu_create(const upk_webgpu_desc &desc, Picker **webgpu)
{
    return upk_webgpu_create(&desc, webgpu);
}

template <class Picker, class Encoder>
auto upk_webgpu_next_pass(const Picker &webgpu, const Encoder &commands, const upk_view &view)
{
    return upk_webgpu_next_pass(webgpu, commands, &view);
}

template <class Picker, class Encoder>
upk_status upk_webgpu_capture(const Picker &webgpu, const Encoder &commands, const upk_view &view,
                              const upk_webgpu_source &source)
{
    return upk_webgpu_capture(webgpu, commands, &view, &source);
}

#endif
