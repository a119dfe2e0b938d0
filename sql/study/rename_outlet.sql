-- Gives an outlet the name that its articles state.
update stored_outlets set name = $name where outlet = $outlet;
