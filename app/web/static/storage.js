// What the browser keeps for this person and this study, so that it outlives the page.

const scoped = (key) => `${document.body.dataset.scope}/${key}`;

function keptIn(storage) {
  return {
    get: (key) => JSON.parse(storage.getItem(scoped(key))),
    set: (key, value) => storage.setItem(scoped(key), JSON.stringify(value)),
    delete: (key) => storage.removeItem(scoped(key)),
    // Sets one entry of a stored object, or with undefined removes it.
    update(key, name, value) {
      const entries = { ...this.get(key), [name]: value };
      if (Object.values(entries).some(Boolean)) this.set(key, entries);
      else this.delete(key);
    },
  };
}

export const browserStorage = keptIn(localStorage);
export const tabStorage = keptIn(sessionStorage);
