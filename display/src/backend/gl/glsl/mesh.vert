layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
// Coverage, whether it is textured, and whether the texture repeats.
layout(location = 3) in vec4 parameters;

// The tint; the texture's region, with a negative width for the nearest filter; the rows of the colour transform.
uniform vec4 rl_mesh[5];

void main() {
    gl_Position = to_clip_space(TO_PIXELS * position + OFFSET);
    rl_color = color.bgra * rl_mesh[0];
    rl_coverage = parameters.x;
#ifdef TEXTURED
    vec2 size = abs(rl_mesh[1].zw);
    rl_texel = texel;
    rl_region = vec4(rl_mesh[1].xy, size - 0.5);
    rl_mode = vec4(1.0 - parameters.y, rl_mesh[1].z < 0.0, TEXEL_SIZE);
    rl_tiling = vec4(size, parameters.z / size);
#endif
#ifdef EFFECT
    rl_size = size;
#endif
#ifdef COLOR_TRANSFORM
    rl_color_rows = mat3x4(rl_mesh[2], rl_mesh[3], rl_mesh[4]);
#endif
}
