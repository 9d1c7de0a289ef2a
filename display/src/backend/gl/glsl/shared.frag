#if defined(PAGES) || defined(EFFECT)
uniform sampler2D rl_pages[8];
#else
uniform sampler2D rl_pages[1];
#endif
out vec4 rl_result;

// GLSL 3.30 accepts only a constant as the index of a sampler.
#define rl_SAMPLE_PAGE(index, texel) textureLod(rl_pages[index], (texel) / vec2(textureSize(rl_pages[index], 0)), 0.0)

#if defined(TEXTURED) && defined(TINTED)
vec4 rl_sample(vec2 texel) {
#ifdef REPEAT
    texel -= rl_tiling.xy * floor(texel * rl_tiling.zw);
#endif
#ifdef LINEAR
    texel = mix(texel, floor(texel) + 0.5, rl_mode.y);
#endif
#ifdef CLAMPED
    texel = rl_region.xy + min(max(texel, 0.5), rl_region.zw);
#endif
#ifdef PAGES
#define rl_CASE(index) if (rl_page == index) color = rl_SAMPLE_PAGE(index, texel);
    vec4 color = vec4(0.0);
    rl_CASE(0) rl_CASE(1) rl_CASE(2) rl_CASE(3) rl_CASE(4) rl_CASE(5) rl_CASE(6) rl_CASE(7)
    return max(color, rl_mode.x);
#else
#ifdef CLAMPED
    texel *= rl_mode.zw;
    float is_untextured = rl_mode.x;
#else
    float is_untextured = float(texel.x < 0.0);
#endif
    // With `texture`, Mesa 22.3's software rasteriser takes a fast path that multiplies by the colour incorrectly.
    return max(textureLod(rl_pages[0], texel, 0.0), is_untextured);
#endif
}
#endif

#ifdef EFFECT
// The regions of the extra textures, each with a negative width for the nearest filter and zero if it is absent.
uniform vec4 rl_texture_regions[4];
vec4 rl_frag_coord;
#define rl_dFdy(value) (dFdy(value) * -sign(rl_view[2].y))

vec4 image(vec2 uv) {
    return rl_sample(uv * rl_size);
}

vec4 rl_texture(int index, vec2 uv) {
    vec4 region = rl_texture_regions[clamp(index, 0, 3)];
    vec2 texel = uv * abs(region.zw);
    texel = region.xy + min(max(region.z < 0.0 ? floor(texel) + 0.5 : texel, 0.5), abs(region.zw) - 0.5);
    if (region.z == 0.0) return vec4(0.0);
    if (index <= 0) return rl_SAMPLE_PAGE(1, texel);
    if (index == 1) return rl_SAMPLE_PAGE(2, texel);
    if (index == 2) return rl_SAMPLE_PAGE(3, texel);
    return rl_SAMPLE_PAGE(4, texel);
}

vec4 effect(vec4 tint, vec2 uv);
#endif

void main() {
#if defined(EFFECT)
    rl_frag_coord = gl_FragCoord;
    if (rl_view[2].y > 0.0) rl_frag_coord.y = rl_view[2].y - gl_FragCoord.y;
    rl_result = effect(rl_color, rl_texel / rl_size);
#elif defined(TEXTURED) && defined(TINTED)
    rl_result = rl_sample(rl_texel) * rl_color;
#elif defined(TEXTURED)
    rl_result = texture(rl_pages[0], rl_texel);
#else
    rl_result = rl_color;
#endif

#ifdef COLOR_TRANSFORM
    float limit = max(max(rl_result.r, rl_result.g), max(rl_result.b, rl_result.a));
    rl_result.rgb = max(min(rl_result * rl_color_rows, limit), 0.0);
#endif
#ifdef SHAPES
    vec2 offset = abs(rl_box_offset) - rl_box.xy;
    float depth = 0.5 + rl_box.z - length(max(offset, 0.0)) - min(max(offset.x, offset.y), 0.0);
    // The part of a pixel between the outer and the inner edge, which is also right for a hairline.
    rl_result *= clamp(depth, 0.0, 1.0) - clamp(depth - rl_box.w, 0.0, 1.0);
#endif
#if defined(SHAPES) || defined(MESH)
    rl_result *= rl_coverage;
#endif
}
