# The demos.
