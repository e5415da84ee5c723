// Old linkers point lazy pointers here. They are all bound at load, so it never runs.
    .private_extern dyld_stub_binding_helper
dyld_stub_binding_helper:
    ud2
