"""The rules of army building. `enfilade.check` applies them."""
