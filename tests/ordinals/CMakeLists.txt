nimbers_add_suite(ordinals)
