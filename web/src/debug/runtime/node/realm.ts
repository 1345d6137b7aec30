// Makes the worker's globals look to each run like those of a new Node process.
//
// All the runs of a program share one worker, and so one realm: one global object, and one set of
// built-in classes. Before the first run, this file takes a snapshot of the properties of those
// objects. After each run it restores them. Some changes cannot be undone, such as freezing an
// object, and then the worker has to be replaced.

import { nodeNames } from "./names";

/**
 * The number of bytes of typed arrays that one run may create. Typed arrays are stored outside the
 * JavaScript heap, so the browser's limit on that heap does not apply to them.
 */
const MAX_TYPED_ARRAY_BYTES = 2 ** 31;

/** The classes whose instances count towards `MAX_TYPED_ARRAY_BYTES`. */
const TYPED_ARRAY_CLASSES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  ArrayBuffer,
];

/** All the own properties of one object. */
type Properties = Map<string | symbol, PropertyDescriptor>;

// The original functions are saved here, because a program could replace those of `Reflect` too.
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, isExtensible, ownKeys } = Reflect;

export class Realm {
  /** The properties that each built-in object had before the first run. */
  private readonly snapshots = new Map<object, Properties>();
  /**
   * The bytes of all typed arrays that the current run has created, whether or not still in use.
   */
  private typedArrayBytes = 0;

  /**
   * `sharedObjects` are restored too. They are the objects that the emulation gives to every run.
   */
  constructor(sharedObjects: object[]) {
    makeBrowserGlobalsAssignable();
    this.limitTypedArrays();

    // This list includes `globalThis` itself.
    const builtIns = nodeNames.language.map((name) => Reflect.get(globalThis, name));
    // The base class of all typed arrays has no global name.
    const TypedArray = Object.getPrototypeOf(Int8Array);
    for (const value of [...builtIns, TypedArray, ...sharedObjects]) {
      this.takeSnapshot(value);
      this.takeSnapshot(value?.prototype);
    }
  }

  /**
   * Undoes a run's changes to globals and prototypes. Returns whether it could undo all of them.
   */
  restore(): boolean {
    this.typedArrayBytes = 0;

    let isRestored = true;
    for (const [object, properties] of this.snapshots) {
      if (!restoreProperties(object, properties)) isRestored = false;
    }
    return isRestored;
  }

  /** Records the properties of `value`, if it is an object that a program can add properties to. */
  private takeSnapshot(value: unknown): void {
    // `Object.prototype` is an object, although it is not an instance of `Object`.
    if (!(value instanceof Object || value === Object.prototype)) return;
    if (!isExtensible(value)) return;

    const properties: Properties = new Map();
    for (const key of ownKeys(value)) properties.set(key, getOwnPropertyDescriptor(value, key)!);
    this.snapshots.set(value, properties);
  }

  /** Makes the typed arrays' constructors count bytes, so that no program takes all the memory. */
  private limitTypedArrays(): void {
    for (const original of TYPED_ARRAY_CLASSES) {
      const limited: unknown = new Proxy(original, {
        construct: (_target, args, newTarget) => {
          // `newTarget` is another class only if the program has declared a subclass.
          const classToCreate = newTarget === limited ? original : newTarget;
          const array = Reflect.construct(original, args, classToCreate);

          const isViewOfExistingBuffer = args[0] instanceof ArrayBuffer;
          if (!isViewOfExistingBuffer) this.typedArrayBytes += array.byteLength;
          if (this.typedArrayBytes > MAX_TYPED_ARRAY_BYTES) throw new RangeError("out of memory");
          return array;
        },
      });
      Reflect.set(globalThis, original.name, limited);
    }
  }
}

/** Gives `object` exactly the `saved` properties. Returns whether that was possible. */
function restoreProperties(object: object, saved: Properties): boolean {
  // An object that has been frozen or sealed can never be made extensible again.
  let isRestored = isExtensible(object);

  for (const key of ownKeys(object)) {
    if (saved.has(key)) continue;
    const wasDeleted = deleteProperty(object, key);
    if (!wasDeleted) isRestored = false;
  }

  for (const [key, original] of saved) {
    const current = getOwnPropertyDescriptor(object, key);
    if (current && Object.is(current.value, original.value) && current.get === original.get) {
      continue;
    }
    const wasRedefined = defineProperty(object, key, original);
    if (!wasRedefined) isRestored = false;
  }
  return isRestored;
}

/**
 * Lets a program use the names of the browser's own globals for its variables.
 *
 * Many solutions assign to variables that they have not declared. In a worker, some of those names
 * are already accessors: an assignment to `location` is ignored, and one to `name` converts the
 * value to a string. Each such accessor gets a setter that turns it into a plain variable.
 */
function makeBrowserGlobalsAssignable(): void {
  // The global object inherits most of these accessors from its prototypes.
  for (let owner = globalThis; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const key of ownKeys(owner)) {
      const { get } = getOwnPropertyDescriptor(owner, key)!;
      if (!get) continue;

      const set = (value: unknown): void => {
        defineProperty(globalThis, key, { value, writable: true });
      };
      defineProperty(globalThis, key, { get: get.bind(globalThis), set, configurable: true });
    }
  }
}
