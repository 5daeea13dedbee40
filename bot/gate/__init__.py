"""The merge gate as pure logic over stored state. Nothing passes by accident, and no state is a dead end."""
