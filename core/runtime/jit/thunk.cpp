#include "runtime/jit/thunk.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace heddle::runtime {

void addThunk(llvm::Function& callee, const std::string& name) {
    llvm::LLVMContext& context = callee.getContext();
    llvm::IRBuilder<> code(context);
    llvm::Type* pointer = code.getPtrTy();
    llvm::Function* thunk =
        llvm::Function::Create(llvm::FunctionType::get(code.getVoidTy(), {pointer, pointer}, false),
                               llvm::Function::ExternalLinkage, name, callee.getParent());
    for (const char* kind : {"target-cpu", "target-features"}) thunk->addFnAttr(callee.getFnAttribute(kind));
    thunk->setUWTableKind(llvm::UWTableKind::Async);
    code.SetInsertPoint(llvm::BasicBlock::Create(context, "", thunk));

    std::vector<llvm::Value*> values;
    for (const llvm::Argument& parameter : callee.args()) {
        llvm::Value* slot = code.CreateConstGEP1_32(pointer, thunk->getArg(0), parameter.getArgNo());
        values.push_back(
            code.CreateAlignedLoad(parameter.getType(), code.CreateLoad(pointer, slot), llvm::Align(1)));
    }
    llvm::CallInst* call = code.CreateCall(&callee, values);
    call->setAttributes(callee.getAttributes().removeFnAttributes(context));
    call->setIsNoInline();
    if (!call->getType()->isVoidTy()) code.CreateAlignedStore(call, thunk->getArg(1), llvm::Align(1));
    code.CreateRetVoid();
}

} // namespace heddle::runtime
