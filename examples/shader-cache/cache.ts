import { type Dependency, evaluateOrigin, type Profile } from "@shaderlift/ir";
import { liftMaxwell, type MaxwellShader, type MaxwellState, maxwellGuestState } from "@shaderlift/maxwell";
import { emitSpirv, type SpirvModule } from "@shaderlift/spirv";

/** The compiled variants of one guest shader. An emulator keeps one of these for each shader that it has met. */
export class Variants {
  private readonly modules: SpirvModule[] = [];
  private readonly shader: MaxwellShader;
  private readonly profile: Profile;

  constructor(shader: MaxwellShader, profile: Profile) {
    this.shader = shader;
    this.profile = profile;
  }

  get count(): number {
    return this.modules.length;
  }

  /** Compiles only if no earlier variant was made from the same answers. */
  get(state: MaxwellState): SpirvModule {
    const known = this.modules.find(({ reflection }) =>
      reflection.dependencies.every((each) => this.holds(each, state)),
    );
    if (known) return known;
    const module = emitSpirv(liftMaxwell(this.shader, state), this.profile);
    this.modules.push(module);
    return module;
  }

  /** A guess holds for as long as the emulator has no answer of its own. */
  private holds({ query, answer, assumed }: Dependency, state: MaxwellState): boolean {
    const current = this.ask(query, state);
    return current === undefined ? assumed : current === answer;
  }

  /** Covers each field of the state that this emulator gives. docs/maxwell.md lists the other queries. */
  private ask(query: Dependency["query"], state: MaxwellState): Dependency["answer"] | undefined {
    const guest = maxwellGuestState(state, this.shader);
    if (typeof query !== "string") return evaluateOrigin(query, guest);
    if (query === "groupSize") return JSON.stringify(state.groupSize);
    if (!query.startsWith("texture:")) return undefined;
    const handle = evaluateOrigin(JSON.parse(query.slice("texture:".length)), guest);
    const texture = handle === undefined ? undefined : state.texture?.(handle);
    return texture && `${texture.type} ${/[us]int$/.exec(texture.format)?.[0] ?? "float"}`;
  }
}
