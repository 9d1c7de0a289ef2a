// Declarations that both stages share. Each program has only the values that it needs.

// The transform's linear part; its offset and the size of a texel; the target's size and whether to anti-alias. The
// height is negative for a window, whose first row is at its bottom.
uniform vec4 rl_view[3];

#ifdef TINTED
flat VARYING vec4 rl_color;
#endif
#ifdef TEXTURED
// With CLAMPED, in texels from the region's corner. Otherwise normalised, and negative if there is no texture.
VARYING vec2 rl_texel;
#endif
#ifdef CLAMPED
// The region's corner, and the offset from there to the centre of its last texel.
flat VARYING vec4 rl_region;
// 1 if there is no texture, 1 for the nearest filter, and the size of a texel.
flat VARYING vec4 rl_mode;
#endif
#ifdef REPEAT
// The size of a tile and its reciprocal, which is zero if there is no repeat.
flat VARYING vec4 rl_tiling;
#endif
#ifdef SHAPES
// The offset in pixels from the box's centre.
VARYING vec2 rl_box_offset;
// The offset from its centre to that of a corner's arc, the arc's radius, and the outline's thickness.
flat VARYING vec4 rl_box;
#endif
#if defined(SHAPES) || defined(MESH)
VARYING float rl_coverage;
#endif
#ifdef EFFECT
flat VARYING vec2 rl_size;
#endif
#ifdef PAGES
flat VARYING int rl_page;
#endif
#ifdef COLOR_TRANSFORM
flat VARYING mat3x4 rl_color_rows;
#endif
