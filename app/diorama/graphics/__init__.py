"""Context, camera, meshes, overlay, capture, and the bridge from compute arrays to GL. No scenes."""
