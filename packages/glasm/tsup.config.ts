import { library } from "@shaderlift/config/tsup";

export default library();
