#version 330

// Software GL runs every branch for every pixel, so each division and root here costs all shapes.

uniform float pixel;
uniform sampler2D glyphs;

in vec2 place;
flat in vec4 form;
flat in vec4 side;
flat in vec4 finish;
flat in vec4 colour;

out vec4 premultiplied;

// The angle between the aim and this pixel, to within a ten-thousandth of a radian.
float bearing() {
    vec2 size = abs(place);
    float ratio = min(size.x, size.y) / (max(size.x, size.y) + 1e-6);
    float square = ratio * ratio;
    float angle = ratio * (0.99921 + square * (-0.32118 + square * (0.14627 - square * 0.03899)));
    angle = size.y > size.x ? 1.5707963 - angle : angle;
    return place.x < 0.0 ? 3.1415927 - angle : angle;
}

// One corner points along the aim. Folding the angle makes every side the same side.
vec2 past_polygon() {
    float angle = abs(2.0 * fract(bearing() * side.w) - 1.0) * side.x;
    // The angle is at most 60 degrees, where a short series will do. It costs far less than cos.
    float square = angle * angle;
    float cosine = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
    float sine = angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0)));
    vec2 past = length(place) * vec2(cosine, sine) - side.yz;
    return past.x > 0.0 ? past : past.xx;
}

void main() {
    float pixels = 1.0 / pixel;
    if (form.z < 0.0) {
        float ink = texelFetch(glyphs, ivec2(finish.xy + (place + form.xy) * pixels), 0).r;
        premultiplied = vec4(colour.rgb, 1.0) * colour.a * ink;
        return;
    }
    // How far the pixel is past the middle of the nearest rounded corner, and then past the outline.
    vec2 past = form.z < 2.5 ? abs(place) - form.xy + form.w : past_polygon();
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.w;
    float body = clamp(0.5 - outside * pixels, 0.0, 1.0);
    float core = clamp(0.5 - (outside + finish.y) * pixels, 0.0, 1.0);
    float cover = body - core * (1.0 - finish.x);
    float near = clamp(1.0 - outside * finish.z, 0.0, 1.0);
    // Glow adds light and covers nothing.
    float glow = finish.w * near * near * (1.0 - body);
    premultiplied = vec4(colour.rgb * (cover + glow), cover) * colour.a;
}
