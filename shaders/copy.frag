// Copies the finished picture to the window, opaque whatever its alpha.

uniform sampler2D picture;

out vec4 shown;

void main() { shown = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0); }
