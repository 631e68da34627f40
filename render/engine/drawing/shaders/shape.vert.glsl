#version 330

uniform vec4 to_clip;  // scale, then offset
uniform float pixel;   // the size of one, in canvas units

in vec2 in_corner;
in vec4 in_box;     // middle, size
in vec4 in_form;    // aim, sides, corner radius
in vec4 in_finish;  // fill, stroke, glow; for a glyph, its place in the atlas
in vec4 in_colour;

out vec2 place;
flat out vec4 form;  // half size, sides, corner radius
flat out vec4 side;  // of a polygon: half its angle, where it ends, and sides to a radian
flat out vec4 finish;  // fill, stroke, one over the glow's reach, and the glow's strength
flat out vec4 colour;

void main() {
    form = vec4(in_box.zw / 2.0, in_form.zw);
    vec2 stretch = vec2(1.0);
    if (form.z > 2.5 && form.x != form.y && form.x * form.y > 0.0) {  // shaded as a regular one
        stretch = form.xy / sqrt(form.x * form.y);
        form.xy /= stretch;
    }
    if (form.z > 2.5 && form.w > form.x) {  // a polygon keeps its corners, however round it is asked to be
        form.w = form.x / 8.0;
    }
    if (form.z < 2.5) {
        form.w = min(form.w, min(form.x, form.y));
    }
    side.x = 3.14159265 / max(form.z, 1.0);
    side.yz = (form.x - form.w) * vec2(cos(side.x), sin(side.x));
    side.w = 0.5 / side.x;
    finish = vec4(in_finish.xy, in_finish.z > 0.0 ? vec2(1.0 / in_finish.z, 0.4) : vec2(0.0));
    colour = in_colour;
    float margin = form.z < 0.0 ? 0.0 : max(in_finish.z, pixel);
    place = in_corner * (form.xy + margin);
    vec2 offset = place * stretch;
    vec2 turned = offset.x * in_form.xy + offset.y * vec2(-in_form.y, in_form.x);
    gl_Position = vec4((in_box.xy + turned) * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
