#version 330

uniform float pixel;
uniform sampler2D glyphs;

in vec2 place;
flat in vec4 form;
flat in vec3 side;
flat in vec3 finish;
flat in vec4 colour;

out vec4 premultiplied;

// Distances from the outline, below zero inside.

float to_box() {
    float radius = min(form.w, min(form.x, form.y));
    vec2 past = abs(place) - form.xy + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// One corner points along the aim. Folding the angle makes every side the same side.
float to_polygon() {
    float angle = abs(mod(atan(place.y, place.x + 1e-6), 2.0 * side.x) - side.x);
    // The angle is at most 60 degrees, where a short series will do. It costs far less than cos.
    float square = angle * angle;
    float cosine = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square / 720.0));
    float sine = angle * (1.0 - square * (1.0 / 6.0 - square / 120.0));
    vec2 past = length(place) * vec2(cosine, sine) - side.yz;
    return (past.y > 0.0 && past.x > 0.0 ? length(past) : past.x) - form.w;
}

void main() {
    if (form.z < 0.0) {
        float ink = texelFetch(glyphs, ivec2(finish.xy + (place + form.xy) / pixel), 0).r;
        premultiplied = vec4(colour.rgb, 1.0) * colour.a * ink;
        return;
    }
    float outside;
    if (form.z < 2.5) {
        outside = to_box();
    } else {
        outside = to_polygon();
    }
    float body = clamp(0.5 - outside / pixel, 0.0, 1.0);
    float core = clamp(0.5 - (outside + finish.y) / pixel, 0.0, 1.0);
    float cover = body - core * (1.0 - finish.x);
    float near = finish.z > 0.0 ? clamp(1.0 - outside / finish.z, 0.0, 1.0) : 0.0;
    // Glow adds light and covers nothing.
    float glow = 0.4 * near * near * (1.0 - body);
    premultiplied = vec4(colour.rgb * (cover + glow), cover) * colour.a;
}
