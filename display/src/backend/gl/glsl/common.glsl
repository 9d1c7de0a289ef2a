// Shared by both vertex shaders. Positions are computed in pixels, with y down.

#define TO_PIXELS mat2(rl_view[0])
#define OFFSET rl_view[1].xy
#define TEXEL_SIZE rl_view[1].zw
#define IS_ANTIALIASED rl_view[2].z
#define TARGET_SIZE abs(rl_view[2].xy)

vec4 to_clip_space(vec2 pixel) {
    return vec4(pixel * 2.0 / rl_view[2].xy - sign(rl_view[2].xy), 0.0, 1.0);
}
