// The recordings of one run. A saved page holds them, and a served page asks for each when it is wanted.

const sameBlock = (recording, { launch, block }) => recording.launch === launch && `${recording.block}` === `${block}`;

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class Session {
  // `source` is an address, or the id of the element that holds the data.
  static async open(source, moment) {
    const session = new Session();
    session.address = source.startsWith("/") ? source : undefined;
    const data = session.address ? await session.ask(moment) : await unpack(document.getElementById(source).textContent);
    return Object.assign(session, data, { recordings: data.recordings.map((each) => new Recording(each)) });
  }

  async ask(moment) {
    const body = new URLSearchParams(moment?.launch ? { launch: moment.launch, block: moment.block } : {});
    const response = await fetch(this.address, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  async recordingOf(moment) {
    if (!this.recordings.some((each) => sameBlock(each, moment))) {
      if (!this.address) {
        const command = this.command.replace("OPTIONS", `--launch ${moment.launch} --block ${moment.block} --html debug.html`);
        throw new Error(`This file has no recording of that block. To make one, run \`${command}\``);
      }
      const { recordings } = await this.ask(moment);
      this.recordings.push(...recordings.map((each) => new Recording(each)));
    }
    return this.recordings.find((each) => sameBlock(each, moment));
  }

  shapeOf(launch) {
    return this.launches.find((each) => each.number === launch);
  }
}
