"""Theme, icon and report template; installed as `inspector.resources`."""
