// Builds each corner from the records that `batch.rs` writes.

layout(location = 0) in int vertex_index;
uniform usamplerBuffer rl_records;
uniform ivec3 rl_range; // first quad, count, first extension's texel

const float TAU = 6.28318531;

// Moves an axis-aligned quad's edges, and their texel positions, to the boundaries of the pixels that it covers. Its
// outermost samples then lie inside its region, and adjacent quads have no gap.
void snap_edges(inout vec4 edges, inout vec4 texels, bool is_linear) {
    bvec2 is_mirrored = lessThan(edges.zw, edges.xy);
    edges = mix(edges, edges.zwxy, is_mirrored.xyxy);
    texels = mix(texels, texels.zwxy, is_mirrored.xyxy);
    vec4 snapped = clamp(ceil(edges - 0.5), vec4(0.0), TARGET_SIZE.xyxy);

    vec2 slope = (texels.zw - texels.xy) / max(edges.zw - edges.xy, 1e-6);
    vec2 bias = is_linear ? vec2(0.0) : clamp(slope / 8.0, -SAMPLE_BIAS, SAMPLE_BIAS);
    vec4 centres = snapped + vec4(0.5, 0.5, -0.5, -0.5);
    vec4 samples = texels.xyxy + (centres - edges.xyxy) * slope.xyxy + bias.xyxy;
    samples = min(max(samples, min(texels.xy, texels.zw).xyxy + SAMPLE_BIAS), max(texels.xy, texels.zw).xyxy - SAMPLE_BIAS);
    vec2 half_step = 0.5 * (samples.zw - samples.xy) / max(centres.zw - centres.xy, 1.0);
    texels = samples + vec4(-half_step, half_step);
    edges = snapped;
}

// Converts four signed 8.8 fixed-point numbers.
vec4 unpack_row(uvec2 words) {
    return vec4(ivec4(words.xxyy << uvec4(16, 0, 16, 0)) >> 16) / 256.0;
}

void main() {
    // The last instance may have fewer quads: its unused corners are degenerate.
    int quad_index = gl_InstanceID * QUADS_PER_INSTANCE + (vertex_index >> 2);
    int corner_index = quad_index < rl_range.y ? vertex_index & 3 : 0;
    int record = 2 * (rl_range.x + min(quad_index, rl_range.y - 1));
    bvec2 is_far = bvec2(corner_index & 1, corner_index & 2);
    vec2 corner = vec2(is_far);

    vec4 destination = uintBitsToFloat(texelFetch(rl_records, record));
    uvec4 fields = texelFetch(rl_records, record + 1);
    uint flags = fields.w;
#ifdef PAGES
    rl_page = int((fields.x >> 14 & 3u) | (fields.x >> 28 & 4u));
    fields.x &= 0x3fff3fffu;
#endif
    vec4 region = vec4(uvec4(fields.x, fields.x >> 16, fields.y, fields.y >> 16) & 0xffffu);
    vec4 color = vec4((fields.zzzz >> uvec4(16, 8, 0, 24)) & 0xffu) / 255.0;
    bool is_linear = (flags & rl_LINEAR) != 0u;

    vec4 shape = vec4(0.0);
    vec3 paint = vec3(0.0);
#ifdef COLOR_TRANSFORM
    rl_color_rows = mat3x4(1.0);
#endif
#ifdef EXTENDED
    if ((flags & rl_EXTENDED) != 0u) {
        int extension = rl_range.z + 2 * int(flags >> 8);
        shape = uintBitsToFloat(texelFetch(rl_records, extension));
        uvec4 words = texelFetch(rl_records, extension + 1);
        paint = uintBitsToFloat(words.xyz);
#ifdef COLOR_TRANSFORM
        if (words.w >> 31 != 0u) {
            uvec4 first_rows = texelFetch(rl_records, extension + 2);
            uvec2 last_row = texelFetch(rl_records, extension + 3).xy;
            rl_color_rows = mat3x4(unpack_row(first_rows.xy), unpack_row(first_rows.zw), unpack_row(last_row));
        }
#endif
    }
#endif
    mat2 sides = mat2(destination.z, shape.x, shape.y, destination.w);
#ifdef EXTENDED
    if ((flags & (rl_ROUNDED_BOX | rl_PATCH)) == 0u && paint.z != 0.0) {
        // A GPU's sine is accurate only near zero.
        float angle = paint.z - TAU * round(paint.z / TAU);
        mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
        destination.xy += rotation * shape.zw;
        sides = rotation * sides;
    }
#endif

    vec4 texels = vec4(0.0, 0.0, region.zw);
#ifdef REPEAT
    bool is_repeating = (flags & rl_REPEAT) != 0u;
    if (is_repeating) texels = vec4(paint.xy, paint.xy + shape.zw) * region.zwzw;
    rl_tiling = vec4(region.zw, is_repeating ? 1.0 / region.zw : vec2(0.0));
#endif

    // Both ends go through one expression, so that an edge which two quads share is identical in both.
    vec4 ends = vec4(destination.xy, destination.xy + sides[0] + sides[1]);
    ends = rl_view[0].xyxy * ends.xxzz + rl_view[0].zwzw * ends.yyww + OFFSET.xyxy;
    mat2 screen_sides = TO_PIXELS * sides;
#ifdef EXTENDED
    bool is_axis_aligned = screen_sides[0].y == 0.0 && screen_sides[1].x == 0.0;
#else
    bool is_axis_aligned = true;
#endif
    bool is_transposed = !is_axis_aligned && screen_sides[0].x == 0.0 && screen_sides[1].y == 0.0;
    vec2 local = destination.xy + sides * corner;
    vec2 pixel = TO_PIXELS * local + OFFSET;
    vec2 texel = mix(texels.xy, texels.zw, is_far);
    if (is_axis_aligned || is_transposed) {
        if (is_transposed) texels = texels.yxwz;
        snap_edges(ends, texels, is_linear);
        pixel = mix(ends.xy, ends.zw, is_far);
        texel = mix(texels.xy, texels.zw, is_far);
        if (is_transposed) texel = texel.yx;
    }
#ifndef CLAMPED
    else {
        // The rasteriser may cover a pixel whose centre lies just outside, so the texel positions are inset by as much.
        vec2 pixels = max(vec2(length(screen_sides[0]), length(screen_sides[1])), 1e-6);
        vec2 inset = min(SAMPLE_BIAS * (1.0 + region.zw / pixels), region.zw / 2.0);
        texel = mix(inset, region.zw - inset, is_far);
    }
#endif

#ifdef SHAPES
    uint kind = flags & (rl_ROUNDED_BOX | rl_PATCH);
    // Any other quad is treated as the interior of a large box.
    vec2 box_offset = vec2(0.0);
    vec4 box = vec4(1.0, 1.0, 0.0, 4.0);
    bool snapped = kind == rl_ROUNDED_BOX && shape.z < 0.0;
    if (snapped) {
        local = inverse(TO_PIXELS) * (pixel - OFFSET);
    } else if (kind == rl_ROUNDED_BOX) {
        vec2 size = vec2(length(sides[0]), length(sides[1]));
        vec2 margin = IS_ANTIALIASED * 0.75 / max(vec2(length(screen_sides[0]), length(screen_sides[1])), 1e-6);
        vec2 outer = mix(-margin, 1.0 + margin, is_far);
        local = destination.xy + sides * outer;
        // Without anti-aliasing, distances are scaled until the transition is far narrower than a pixel.
        float scale = sqrt(abs(determinant(TO_PIXELS))) * mix(16384.0, 1.0, IS_ANTIALIASED);
        box_offset = (outer - 0.5) * size * scale;
        box = vec4(size / 2.0, shape.zw) * scale;
    } else if (kind != 0u) {
        local = is_far.y ? (is_far.x ? shape.zw : shape.xy) : (is_far.x ? destination.zw : destination.xy);
    }
    if (kind != 0u) {
        if (!snapped) pixel = TO_PIXELS * local + OFFSET;
        texel = vec2(paint.x + dot(paint.yz, local - destination.xy)) * region.zw;
    }
    rl_box_offset = box_offset;
    rl_coverage = kind == (rl_ROUNDED_BOX | rl_PATCH) && is_far.y ? 0.0 : 1.0;
    rl_box = vec4(box.xy - box.z, box.zw);
#endif

    gl_Position = to_clip_space(pixel);
#ifdef TINTED
    rl_color = color;
#endif
#ifdef TEXTURED
#ifdef CLAMPED
    rl_texel = texel;
    rl_region = vec4(region.xy, region.zw - 0.5);
    rl_mode = vec4((flags & rl_TEXTURED) == 0u, !is_linear, TEXEL_SIZE);
#else
    rl_texel = (flags & rl_TEXTURED) == 0u ? vec2(-1.0) : (region.xy + texel) * TEXEL_SIZE;
#endif
#endif
#ifdef EFFECT
    rl_size = (flags & rl_TEXTURED) == 0u ? vec2(1.0) : region.zw;
    if ((flags & rl_TEXTURED) == 0u) rl_texel = kind == 0u ? inverse(screen_sides) * (pixel - OFFSET - TO_PIXELS * destination.xy) : corner;
    if ((flags & (rl_TEXTURED | rl_PATCH)) == rl_PATCH) rl_texel = vec2(0.0);
#endif
}
